// Nothing that is typed gets lost. These need no compiler, so it is not let in.

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { decodeLink, stateToJson } from '../../sdk/link/index.ts';
import {
  drafts,
  expect,
  linkTo,
  paste,
  pickFiles,
  sharedLink,
  sourceText,
  test,
} from './support.ts';

test.beforeEach(({ context }) => context.route('**/engine-*.bin', (route) => route.abort()));

async function type(page: Page, text: string): Promise<void> {
  await sourceText(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

test('every keystroke outlives a reload, and a duplicated tab has a draft of its own', async ({
  page,
  context,
}) => {
  await page.goto(await linkTo({ source: 'sent_' }));
  for (const typed of ['a', 'ab', 'abc']) {
    await type(page, typed.at(-1)!);
    await page.reload();
    await expect(sourceText(page)).toHaveText(`sent_${typed}`);
  }
  await expect(page).toHaveURL('./');
  expect(await drafts(page)).toEqual([expect.stringContaining('sent_abc')]);

  // A duplicate has copies of the tab's sessionStorage and history.
  const opening = context.waitForEvent('page');
  await page.evaluate(() => void open('icon.svg'));
  const copy = await opening;
  await copy.waitForURL('**/icon.svg');
  const state: unknown = await page.evaluate(() => history.state as unknown);
  await copy.evaluate((entry) => history.replaceState(entry, '', './'), state);
  await copy.reload();
  await type(copy, '_copy');
  await page.reload();
  await expect(sourceText(page)).toHaveText('sent_abc');
  await type(page, '_first');
  await copy.reload();
  await expect(sourceText(copy)).toHaveText('sent_abc_copy');
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page.locator('.menu-row')).toHaveText([/sent_abc_first/, /sent_abc_copy/]);
});

test('a reload that began before the first keystroke does not bring the link back', async ({
  page,
}) => {
  await page.goto(await linkTo({ source: 'sent_' }));
  await type(page, '');
  // The browser has fixed the address to load, with the link in it, by the time that the text changes.
  const loaded = page.waitForEvent('load');
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'mine');
    location.reload();
    document.activeElement?.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true }),
    );
  });
  await loaded;
  await expect(sourceText(page)).toHaveText('sent_mine');
  await expect(page).toHaveURL('./');
});

test('a paste over an edited example leaves a draft, the focus and an undo', async ({ page }) => {
  await page.goto('./');
  const [tab, profile] = [page.locator('.source .tab'), page.getByLabel('Profile')];
  await expect(tab).toHaveText('first-fit.hlsl');
  const exampleProfile = await profile.inputValue();
  await type(page, 'my_edit');
  await paste(page, 'pasted_');
  await page.keyboard.type('jk');
  await expect(sourceText(page)).toHaveText('pasted_jk');
  await expect(tab).toHaveText('pasted');
  await expect(profile).toHaveValue('');
  expect(await drafts(page)).toEqual([
    expect.stringContaining('my_edit'),
    expect.stringContaining('pasted_jk'),
  ]);

  for (const key of ['z', 'z']) await page.keyboard.press(`ControlOrMeta+${key}`);
  await expect(sourceText(page)).toContainText('my_edit');
  await expect(tab).toHaveText('first-fit.hlsl');
  await expect(profile).toHaveValue(exampleProfile);

  await tab.dblclick();
  await expect(page.getByLabel('File name')).toBeFocused();
  await page.getByLabel('File name').fill('mine.hlsl');
  await page.keyboard.press('Enter');
  await sourceText(page).click();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(sourceText(page)).not.toContainText('my_edit');
  await expect(tab).toHaveText('mine.hlsl');
});

test('a lesson that is being written outlives all that closes it', async ({ page }) => {
  await page.goto('./');
  const lesson = page.getByRole('region', { name: 'Lesson' });
  const text = page.getByLabel('The lesson’s text');
  const start = async (): Promise<void> => {
    await page.getByRole('button', { name: 'Lessons' }).click();
    await page.getByRole('button', { name: 'Write a lesson' }).click();
  };
  await start();
  await text.fill(`${await text.inputValue()}My words.`);
  await page.reload();
  await paste(page, 'pasted');
  await lesson.getByRole('button', { name: 'Preview' }).click();
  await lesson.getByRole('button', { name: 'Finish' }).click();
  await expect(text).toHaveValue(/My words\.$/);

  await text.fill(`${await text.inputValue()} More.`);
  await start();
  await expect(text).not.toHaveValue(/My words/);
  await page.getByRole('button', { name: 'Go back to it' }).click();
  await expect(text).toHaveValue(/My words\. More\.$/);

  await text.fill(`${await text.inputValue()} Last.`);
  await lesson.getByRole('button', { name: 'Preview' }).click();
  await lesson.getByRole('button', { name: 'Close the lesson' }).click();
  await expect(lesson).toBeHidden();
  expect(await drafts(page)).toContainEqual(expect.stringContaining('My words. More. Last.'));
});

test('without room for a draft, the text and the warning outlive a reload', async ({ page }) => {
  await page.goto(await linkTo({ source: 'sent_' }));
  await page.evaluate(() => {
    const key = 'dxstep:draft:large';
    const draft = (size: number) =>
      JSON.stringify({ saved: 1, files: [{ name: 'large', text: '\n'.padEnd(size) }] });
    for (let size = 0, more = 2 ** 23; more >= 1; more /= 2) {
      try {
        localStorage.setItem(key, draft(size + more));
        size += more;
      } catch {
        // Too much: try less.
      }
    }
  });
  await type(page, 'mine');
  await page.reload();
  await expect(sourceText(page)).toHaveText('sent_mine');
  await expect(page.locator('.banners')).toContainText('no room');

  page.on('dialog', (dialog) => void dialog.accept());
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await page.getByRole('button', { name: 'Delete the draft' }).click();
  await expect(page.locator('.menu-row')).toHaveText([/sent_mine/]);
  await expect(page.locator('.banners')).toBeEmpty();
});

test('the drafts of release 0.1.0 open whole, and stay as they are', async ({ page }) => {
  const fixture = readFileSync(new URL('fixtures/drafts-0.1.0.json', import.meta.url), 'utf8');
  const stored = Object.entries(JSON.parse(fixture) as Record<string, object>);
  await page.goto('icon.svg');
  await page.evaluate(
    (all) => all.forEach(([key, json]) => localStorage.setItem(key, JSON.stringify(json))),
    stored,
  );
  await page.goto('./');
  await expect(page.getByLabel('The lesson’s text')).toHaveValue('# Half a lesson\n');
  const link = await sharedLink(page);
  expect({ ...stateToJson(await decodeLink(link)), saved: 1790000000000 }).toEqual(stored[0]![1]);

  await paste(page, 'new');
  const all = await drafts(page);
  expect(all.slice(0, 2)).toEqual(stored.map(([, json]) => JSON.stringify(json)).reverse());
  expect(all).toHaveLength(3);
});

test('so do its links and state files', async ({ page }) => {
  const fixture = (name: string) =>
    readFileSync(new URL(`../api/fixtures/links/${name}`, import.meta.url), 'utf8');
  const { files, args, step, pane, extras } = JSON.parse(fixture('v1.dxstep.json')) as Record<
    string,
    unknown
  >;
  const expectWhole = async (): Promise<void> => {
    await expect(sourceText(page)).toContainText('größe');
    const shared = stateToJson(await decodeLink(await sharedLink(page)));
    expect(shared).toEqual({ files, args, step, pane, extras });
  };
  await page.goto(`./#${fixture('v1.txt').trim().split('#')[1]}`);
  await expectWhole();
  await paste(page, 'other');
  await expect(sourceText(page)).toHaveText('other');
  await pickFiles(page, { 'a.dxstep.json': fixture('v1.dxstep.json') });
  await expectWhole();
});
