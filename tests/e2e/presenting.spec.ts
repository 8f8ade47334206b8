// Presentation mode, on a small projector.

import type { Page } from '@playwright/test';
import { diffText, expect, expectAccessible, finished, stepTitle, test } from './support.ts';

test.use({ viewport: { width: 1280, height: 720 } });

const linesOfRoom = (page: Page): Promise<number> =>
  diffText(page).evaluate(
    (side) => side.clientHeight / (side.querySelector('.view-line')?.clientHeight ?? Infinity),
  );

/** How many lit rows are drawn, or -1 if an edge cuts one of them. */
const wholeLitRows = (page: Page): Promise<number> =>
  diffText(page).evaluate((side) => {
    const frame = side.getBoundingClientRect();
    const rows = [...side.querySelectorAll('.lit-mark')].map((row) => row.getBoundingClientRect());
    const isWhole = ({ top, bottom }: DOMRect) => top >= frame.top && bottom <= frame.bottom;
    return rows.every(isWhole) ? rows.length : -1;
  });

test('a clicker moves by milestone, tables come up on a key, and a reload stays', async ({
  page,
}) => {
  await page.goto('./');
  await page.getByRole('button', { name: 'Presentation mode' }).click();
  await expect(stepTitle(page)).toHaveText('dxil-resource-implicit-binding');
  const reached = page.getByRole('navigation', { name: 'Progress' }).locator('[aria-current=true]');
  for (const [key, title] of [
    ['ArrowRight', 'Binding'],
    ['PageDown', 'dx.op calls'],
    ['PageUp', 'Binding'],
  ] as const) {
    await page.keyboard.press(key);
    await expect(stepTitle(page)).toHaveText(title);
    await expect(reached).toHaveText(title);
  }
  await expect.poll(() => linesOfRoom(page)).toBeGreaterThanOrEqual(16);

  const snow = page.locator('[data-binding=Snow]');
  await expect(snow).toBeHidden();
  await page.keyboard.press('t');
  await expect(snow).toBeInViewport();
  await expect(() => expectAccessible(page)).toPass();

  await page.reload();
  await expect(reached).toHaveText('Binding');
});

test('a lesson’s text and its lit lines are whole on every page', async ({ page }) => {
  await page.goto('./?present');
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: 'A pixel shader, down to' }).click();
  await expect(page.locator('.notice.ours')).toBeVisible();
  await finished(page, 'ok');
  const lesson = page.getByRole('region', { name: 'Lesson' });
  const text = lesson.getByRole('group', { name: 'The page' });
  for (const [index, lines] of [1, 1, 1, 4, 3, 1, 4, 0].entries()) {
    await expect(lesson).toContainText(`${index + 1} of 8`);
    await expect.poll(() => text.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
    await expect.poll(() => wholeLitRows(page)).toBeGreaterThanOrEqual(lines);
    await expect.poll(() => linesOfRoom(page)).toBeGreaterThanOrEqual(16);
    await page.keyboard.press('PageDown');
  }
});
