// Following a resource, hovers, the front end's panes and lessons, in the page.

import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import {
  diffText,
  expect,
  expectAccessible,
  finished,
  open,
  showPane,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const example = (name: string) => ({
  name,
  source: readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8'),
});

/** Monaco may not give a word an element. The place is taken within its line, which may yet move. */
async function pointAt(editor: Locator, word: string, action: 'click' | 'hover'): Promise<void> {
  const line = editor.locator('.view-line', { hasText: word }).first();
  const position = await line.evaluate((element, text) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.textContent!.includes(text));
    const range = document.createRange();
    const start = walker.currentNode.textContent!.indexOf(text);
    range.setStart(walker.currentNode, start + 1);
    range.setEnd(walker.currentNode, start + 2);
    const [box, outer] = [range.getBoundingClientRect(), element.getBoundingClientRect()];
    return { x: box.x - outer.x + box.width / 2, y: box.y - outer.y + box.height / 2 };
  }, word);
  await line[action]({ position, timeout: 10_000 });
}

/** Monaco redraws a line as it colours it, and drops a hover when it scrolls. */
const untilItTakes = (attempt: () => Promise<void>) => expect(attempt).toPass({ timeout: 120_000 });
const soon = { timeout: 10_000 };

test('a click on a resource tells its story, whose entries jump to their lines', async ({
  page,
}) => {
  await open(page, { ...example('first-fit.hlsl'), step: 'dxil-prepare', pane: 'bindings' });
  const story = page.getByRole('list', { name: 'The story of Wind' });
  await untilItTakes(async () => {
    await pointAt(sourceText(page), 'Wind', 'click');
    await expect(story).toBeVisible(soon);
  });
  await story.getByRole('button', { name: /It gets u2–u3/ }).click();
  await expect(stepTitle(page)).toHaveText('dxil-resource-implicit-binding');
  await expect(diffText(page).locator('.lit-line')).not.toHaveCount(0);
  await expect(sourceText(page).locator('..').locator('.lit-line')).toHaveCount(1);
  await expectAccessible(page);

  await story.getByRole('button', { name: /Lowered/ }).click();
  await expect(stepTitle(page)).toHaveText('dxil-op-lower');
  await untilItTakes(async () => {
    await page.mouse.move(0, 0);
    await pointAt(diffText(page), 'createHandleFromBinding', 'hover');
    await expect(page.locator('.monaco-hover:visible')).toContainText('nonUniformIndex', soon);
  });

  await expect(await showPane(page, 'ast')).toContainText(
    'Load(unsigned int Index, out unsigned int Status)',
  );
  await expectAccessible(page);
  await expect(await showPane(page, 'preprocessed')).toContainText('RWBuffer<float> Snow;');
});

test('source and IR lines light each other', async ({ page }) => {
  await open(page, {
    ...example('forward-handles.ll'),
    step: 'dxil-forward-handle-accesses',
    pane: 'registers',
  });
  await untilItTakes(async () => {
    await pointAt(diffText(page), 'created', 'click');
    await expect(sourceText(page).locator('..').locator('.lit-line')).not.toHaveCount(0, soon);
  });

  // A declaration has no instructions, and the return has one.
  await sourceText(page).getByText('triple').click();
  await expect(diffText(page).locator('.lit-line')).toHaveCount(0);
  await sourceText(page).getByText('ret', { exact: true }).click();
  await expect(diffText(page).locator('.lit-line')).toHaveCount(1);
});

test('a lesson drives the page, and sees its task done', async ({ page }) => {
  await open(page, example('forward-handles.ll'));
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: 'The buffer that disappears' }).click();
  const lesson = page.getByRole('region', { name: 'Lesson' });
  await lesson.getByRole('button', { name: 'Next' }).click();
  await expect(stepTitle(page)).toHaveText('dxil-remove-unused-resources');
  await expect(page.getByRole('list', { name: 'The story of Log' })).toContainText('Removed');
  await expectAccessible(page);
  await lesson.getByRole('button', { name: 'Next' }).click();
  await lesson.getByRole('button', { name: 'Next' }).click();
  await lesson.getByRole('button', { name: 'Show me' }).click();
  await expect(lesson).toContainText('That’s it.');
  await expect(page.locator('[data-binding=Result]')).toContainText('u1');
});

test('a teacher’s lesson travels in a link, and its text stays text', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, { ...example('forward-handles.ll'), step: 'dxil-op-lower' });
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: 'Write a lesson' }).click();
  const text = page.getByLabel('The lesson’s text');
  const draft = await text.inputValue();
  await text.fill(`${draft}@nonsense here`);
  await expect(page.getByText('There is no directive @nonsense')).toBeVisible();
  const markup = '<img src=x> [link](https://example.invalid)';
  await text.fill(`${draft}${markup}`);
  await page
    .getByRole('region', { name: 'Lesson' })
    .getByRole('button', { name: 'Copy link' })
    .click();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard).toContain('#v1:');

  await page.goto(await clipboard());
  const lesson = page.getByRole('region', { name: 'Lesson' });
  await expect(lesson.locator('p').last()).toHaveText(markup);
  await expect(lesson.locator('img, a')).toHaveCount(0);
  await finished(page, 'ok');
  await expect(stepTitle(page)).toHaveText('dxil-op-lower');
});
