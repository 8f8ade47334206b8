// The main job: paste, step, read the diff and the tables, share, and recover from errors and crashes.

import { readFileSync } from 'node:fs';
import {
  diffText,
  expect,
  expectAccessible,
  finished,
  open,
  paste,
  resultRow,
  selectStep,
  showExactIR,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const shader = `RWStructuredBuffer<float> Sums : register(u0);
RWBuffer<float> Loose;
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { Loose[id] = Sums[id]; }
`;
const crash = readFileSync(new URL('../../examples/crash.hlsl', import.meta.url), 'utf8');

test('paste, step, read the diff and the tables, and share', async ({ page, context }) => {
  await page.goto('./');
  await finished(page, 'ok');
  await expect(stepTitle(page)).toHaveText('dxil-resource-implicit-binding');

  await paste(page, shader);
  await expect(page.locator('.command')).toContainText('inferred -T cs_');
  await expect(resultRow(page, 'Loose')).toContainText('u1');
  await selectStep(page, 'dxil-resource-implicit-binding');
  await showExactIR(page);
  await expect(diffText(page)).toContainText('handlefrombinding');
  await expect(page.locator('[data-pane=bindings] tr', { hasText: 'Loose' })).toContainText('u1');
  await expect(page.locator('[data-pane=flags]')).toContainText('RawAndStructuredBuffers');
  await expect(page.locator('[data-pass=dxil-resource-implicit-binding]')).toContainText(
    'bindings',
  );

  await page.getByRole('listbox', { name: 'Steps' }).focus();
  await page.keyboard.press('j');
  await expect(stepTitle(page)).not.toHaveText('dxil-resource-implicit-binding');
  await page.keyboard.press('k');
  await expect(stepTitle(page)).toHaveText('dxil-resource-implicit-binding');
  await page.keyboard.press('n');
  await expect(stepTitle(page)).toHaveText('dxil-translate-metadata');

  await selectStep(page, 'dxil-op-lower');
  await page.getByLabel('Part of the module to show').selectOption('main');
  await expect(page.getByText(/Only @main is shown: \d+ other lines are hidden/)).toBeVisible();
  await expect(diffText(page)).toContainText('dx.op.createHandle');

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  const other = await context.newPage();
  await other.goto(link);
  await finished(other, 'ok');
  await expect(stepTitle(other)).toHaveText('dxil-op-lower');
  await expect(sourceText(other)).toContainText('Loose');
  await expect(other.locator('.banners')).toBeEmpty();
});

test('an error, a crash and a wrong option each leave the page working', async ({ page }) => {
  await open(page, { source: shader.replace('= Sums', '= Missing'), args: ['--stock'] });
  await expect(page.getByRole('list', { name: 'Diagnostics' })).toContainText('test.hlsl:4:50');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);

  await paste(page, crash);
  await finished(page, 'crash');
  await expect(page.locator('.step .notice.error')).toContainText('crashed in dxil-');
  await expect(page.locator('[data-pass=clang-codegen]')).toBeVisible();

  await page.reload();
  await expect(page.getByText('crashed the compiler last time')).toBeVisible();
  await page.getByRole('button', { name: 'Run it' }).click();
  await finished(page, 'crash');

  await paste(page, shader);
  await finished(page, 'ok');
  await page.getByLabel('More options').fill('--passes=no-such-pass');
  await expect(page.locator('.step .notice.error')).toContainText('no-such-pass');
  await page.getByLabel('More options').fill('');
  await finished(page, 'ok');
});

test('files: pick a shader, add its include, and open the container that it gives', async ({
  page,
}) => {
  const pick = async (name: string, buffer: Buffer) => {
    await page.getByRole('button', { name: 'Open', exact: true }).click();
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Open files' }).click();
    await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
  };
  await open(page, { source: shader });
  await pick('main.hlsl', Buffer.from('\ufeff#include "common.hlsli"\r\n'));
  await finished(page, 'error');

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'common.hlsli'));
    return transfer;
  }, shader);
  await sourceText(page).dispatchEvent('drop', { dataTransfer });
  await page.getByLabel('Profile').selectOption('cs_6_0');
  await finished(page, 'ok');

  await page.getByRole('button', { name: 'Download' }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'DXContainer' }).click();
  const container = readFileSync(await (await saving).path());
  expect(container.toString('latin1', 0, 4)).toBe('DXBC');

  await pick('main.dxil', container);
  await expect(page.getByText(/A binary file of [\d,]+ bytes/)).toBeVisible();
  await expect(page.locator('[data-pane=result]')).toContainText('u1');
});

test('clean under axe in light and dark, and at phone width', async ({ page }) => {
  await page.goto('./');
  await finished(page, 'ok');
  await expect(diffText(page)).toContainText('handle');
  await expect(page.locator('[data-pane=bindings] table')).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('.monaco-editor.vs-dark').first()).toBeVisible();
  // The diff is drawn again a moment after the theme changes.
  await expect(() => expectAccessible(page)).toPass({ timeout: 120_000 });

  await page.setViewportSize({ width: 360, height: 740 });
  for (const view of ['Source', 'Result', 'Steps', 'Passes', 'Steps']) {
    await page.getByRole('button', { name: view, exact: true }).click();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
  await expectAccessible(page);
});

test('a long module shows the top of its diff at once, and then the editor', async ({ page }) => {
  const sums = Array.from({ length: 900 }, (_, n) => `  %sum${n + 1} = add i32 %sum${n}, %x\n`);
  const body = `${sums.join('')}  %"<b>dead" = mul i32 %x, 77\n  ret i32 %sum900\n`;
  const source = `define i32 @f(i32 %sum0, i32 %x) {\n${body}}\n`;
  await page.clock.install();
  await open(page, { source, name: 'long.ll', args: ['--passes=sroa,dce'], step: 'sroa' });
  await expect(diffText(page)).toContainText('define');

  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('n');
  const top = page.locator('.first-screen');
  await expect(top.locator('[data-mark="−"]')).toHaveText('%"<b>dead" = mul i32 %x, 77');
  await expect(top).toContainText(/90\d hidden lines/);

  await page.clock.resume();
  await expect(top).toBeHidden();
  await expect(diffText(page)).toContainText('%"<b>dead"');
});

test('that first screen can be scrolled and hovered, and the editor opens where it is', async ({
  page,
}) => {
  const lines = Array.from(
    { length: 400 },
    (_, n) =>
      `  %id${n} = call i32 @llvm.dx.thread.id(i32 0)\n  %n${n} = add i32 %id${n}, 0\n  store i32 %n${n}, ptr %p\n`,
  );
  const source = `define void @f(ptr %p) {\n${lines.join('')}  ret void\n}\n`;
  await page.clock.install();
  await open(page, { source, name: 'long.ll', args: ['--passes=sroa,instsimplify'], step: 'sroa' });
  await expect(diffText(page)).toContainText('define');

  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press('n');
  const top = page.locator('.first-screen');
  await top.dispatchEvent('wheel', { deltaY: 6000 });
  await expect(top).toContainText('%id81 ');
  await page.clock.runFor(150);
  // Scrolling puts the editor off.
  await top.dispatchEvent('wheel', { deltaY: 0 });
  await page.clock.runFor(100);
  await expect(top).toBeVisible();
  await top.getByText('@llvm.dx.thread.id').nth(3).hover();
  await page.clock.runFor(300);
  await expect(page.getByRole('tooltip')).toContainText(/thread/i);

  await page.clock.resume();
  await expect(top).toBeHidden();
  await expect(diffText(page)).toContainText('%id81');
});

test('the opening example can be stepped before the editor and the engine arrive', async ({
  page,
}) => {
  let arrive = (): void => undefined;
  const held = new Promise<void>((resolve) => (arrive = resolve));
  await page.route(/\/assets\/(editor-.*\.js|engine-)/, (route) =>
    held.then(() => route.continue()),
  );
  await page.goto('./', { waitUntil: 'commit' });
  const [source, diff] = ['source', 'diff'].map((kind) =>
    page.locator(`[data-editor=${kind}] .first-screen`),
  );
  await expect(source).toContainText('numthreads');
  await expect(diff.locator('[data-mark="+"]').first()).toContainText('handle');
  await page.keyboard.press('n');
  await expect(stepTitle(page)).toHaveText('dxil-translate-metadata');
  await expect(diff).toHaveAttribute('data-step', 'dxil-translate-metadata');

  arrive();
  await expect(page.locator('.first-screen')).toHaveCount(0);
  await expect(sourceText(page)).toContainText('numthreads');
  await expect(page.locator('[data-shown]')).toHaveAttribute(
    'data-shown',
    /^dxil-translate-metadata/,
  );
});
