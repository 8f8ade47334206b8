// Files from disk: a folder, a zip, UTF-16, and what a build script says of them.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { zipSync } from 'fflate';
import { decodeLink } from '../../sdk/link/index.ts';
import {
  drafts,
  expect,
  expectAccessible,
  finished,
  open,
  paste,
  pickFiles,
  resultRow,
  sharedLink,
  sourceText,
  test,
} from './support.ts';

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const main = '[numthreads(1, 1, 1)] void main() { Out[0] = VALUE; }\n';

const project = Object.entries({
  'effects/blur.hlsl': `#define VALUE 1\nRWBuffer<float> Out : register(u1);\n${main}`,
  'effects/sky/sky.hlsl': `#include "../../lib/Größe.hlsli"
#include <values.table>
#if 0
#include "../../lib/secret.hlsli"
#endif
${main}`,
  'effects/sky/stars.hlsl': `#define TEXT(x) #x
#define PATH(name) TEXT(../../lib/name.hlsli)
#include PATH(stars)
${main}`,
  'include/values.table': '#define VALUE 2\n',
  'lib/Größe.hlsli': utf16('// größer\r\nRWBuffer<float> Out : register(u2);\r\n'),
  'lib/secret.hlsli': '// Not for others.\n',
  'lib/stars.hlsli': '#define VALUE 3\nRWBuffer<float> Out : register(u3);\n',
  'src/main.cpp': 'int main() {}\n',
  '.git/old.hlsl': '',
}).map(([name, content]) => [`game/${name}`, Buffer.from(content)] as const);

function writeProject(): string {
  for (const [name, content] of project) {
    mkdirSync(dirname(test.info().outputPath(name)), { recursive: true });
    writeFileSync(test.info().outputPath(name), content);
  }
  return test.info().outputPath('game');
}

const tabs = (page: Page): Locator => page.locator('.source .tab');
const row = (page: Page, name: string): Locator =>
  page.locator('.project-row').filter({ hasText: new RegExp(`^${name}( |$)`) });
const out = (page: Page): Locator => resultRow(page, 'Out');

async function pasteOptions(page: Page, text: string): Promise<void> {
  await page.getByLabel('More options').evaluate((field, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    field.focus();
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
  }, text);
}

test('a zip: choose a shader, edit a header, reload, and share only what was read', async ({
  page,
}) => {
  await page.goto('./');
  await pickFiles(page, { 'game-main.zip': Buffer.from(zipSync(Object.fromEntries(project))) });
  await expect(page.locator('.project > summary')).toHaveText('game 7 files');
  await expect(out(page)).toContainText('u1');
  await row(page, 'sky').click();
  await row(page, 'sky.hlsl').click();
  await expect(page.getByRole('list', { name: 'Diagnostics' })).toContainText('values.table');
  expect(await drafts(page)).toEqual([]);
  await page.getByLabel('More options').fill('-I include');
  await expect(out(page)).toContainText('u2');

  await row(page, 'lib').click();
  await row(page, 'Größe.hlsli').click();
  await expect(sourceText(page)).toContainText('größer');
  await expectAccessible(page);
  await paste(page, 'RWBuffer<float> Out : register(u7);');
  await expect(out(page)).toContainText('u7');
  await page.reload();
  await expect(out(page)).toContainText('u7');
  await expect(tabs(page)).toHaveText(['sky.hlsl', 'Größe.hlsli']);

  await page.getByLabel('Find a file').fill('STARS.hlsl');
  await row(page, 'effects/sky/stars.hlsl').click();
  await expect(out(page)).toContainText('u3');
  await expect(tabs(page)).toHaveText(['stars.hlsl', 'Größe.hlsli']);
  await page.goBack();
  await expect(out(page)).toContainText('u7');

  const link = await sharedLink(page);
  const { files, extras } = await decodeLink(link);
  const read = ['effects/sky/sky.hlsl', 'lib/Größe.hlsli', 'include/values.table'];
  expect([files.map(({ name }) => name), extras]).toEqual([read, undefined]);
  await page.goto(link);
  await expect(tabs(page)).toHaveText(read);
  await expect(out(page)).toContainText('u7');
  await expect(page.locator('.banners')).toBeEmpty();
});

test('a folder, picked or dropped, with a line from its build script', async ({ page }) => {
  const folder = writeProject();
  await page.goto('./');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a folder' }).click();
  await (await chooser).setFiles(folder);
  await expect(out(page)).toContainText('u1');

  const line = String.raw`"C:\Program Files\dxc.exe" /T cs_6_2 ^${'\r\n'}/I include D:\game\effects\sky\sky.hlsl`;
  await pasteOptions(page, line);
  await expect(out(page)).toContainText('u2');
  await expect(page.getByLabel('Profile')).toHaveValue('cs_6_2');
  await expect(page.getByLabel('More options')).toHaveValue('/I include');

  // A corrected header takes the place of the project's, and its error leads to it.
  await pickFiles(page, { 'Größe.hlsli': '\n#error wrong\n' });
  await tabs(page).first().click();
  await page.getByRole('button', { name: 'lib/Größe.hlsli:2' }).click();
  await expect(sourceText(page)).toHaveText('#error wrong');

  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 600, y: 20, data });
  await expect(tabs(page)).toHaveText(['blur.hlsl']);
  await expect(page.locator('.project > summary')).toHaveText('game 7 files');
  await finished(page, 'ok');

  await pickFiles(page, { 'cut.zip': 'PK\x03\x04' });
  await expect(page.locator('.banners')).toContainText('Nothing was opened');
  await pickFiles(page, { 'other.zip': Buffer.from(zipSync({ 'a.txt': new Uint8Array(1) })) });
  await expect(page.locator('.banners')).toContainText('no shader');

  await page.evaluate(() => void indexedDB.deleteDatabase('dxstep'));
  await page.reload();
  await expect(page.locator('.source')).toContainText('no longer has the folder');
  await finished(page, 'ok');
});

test('a UTF-16 file opens as text, and its entry points are offered', async ({ page }) => {
  await open(page, { source: 'float twice(float x) { return 2 * x; }' });
  await expect(page.locator('.status')).toContainText('no entry point');

  const source = `// größer
float4 VS(float4 p : POSITION) : SV_Position { return p; }
float4 PS() : SV_Target { return COLOR; }`;
  await pickFiles(page, { 'two.hlsl': utf16(source).swap16() });
  await expect(sourceText(page)).toContainText('größer');
  await page.getByLabel('Entry', { exact: true }).fill('VS');
  await pasteOptions(page, 'dxc -T ps_6_0 \\\n  -E PS -D COLOR=1 shaders/other.hlsl\n');
  await expect(page.getByLabel('More options')).toHaveValue('-D COLOR=1');
  await expect(page.getByLabel('Entry', { exact: true })).toHaveValue('PS');
  await finished(page, 'ok');
  await expect(page.locator('.status')).not.toContainText('no entry point');
  const offered = page.locator('#entry-points option');
  await expect(offered).toHaveCount(2);
  await expect(offered.last()).toHaveAttribute('value', 'PS');
});
