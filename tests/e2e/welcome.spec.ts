// A way in: the first visit, the tour, and completion.

import { expect, linkTo, resultRow, sourceText, test } from './support.ts';

test('a first visit is offered the tour, and a second is not', async ({ page }) => {
  await page.goto('./');
  const welcome = page.getByRole('complementary', { name: 'Welcome' });
  await welcome.getByRole('button', { name: 'Take the one-minute tour' }).click();
  await expect(resultRow(page, 'Photo')).toContainText('t0');

  const lesson = page.getByRole('region', { name: 'Lesson' });
  for (const name of ['Next', 'Next', 'Next', 'Show me'])
    await lesson.getByRole('button', { name }).click();
  await expect(lesson).toContainText('That’s it.');
  await lesson.getByRole('button', { name: 'Finish' }).click();

  await page.reload();
  await expect(sourceText(page)).toContainText('register(t3)');
  await expect(welcome).toBeHidden();
});

test('Tab completes types, intrinsics and semantics, and Enter never does', async ({
  page,
  context,
}) => {
  await context.route('**/engine-*.bin', (route) => route.abort());
  await page.goto(await linkTo({ source: '// Mine\n' }));
  await sourceText(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  const chosen = page.locator('.suggest-widget.visible .focused');
  for (const [start, name, key] of [
    ['RWStructuredB', 'RWStructuredBuffer', 'Tab'],
    [' smoothst', 'smoothstep', 'Tab'],
    [' : SV_DispatchT', 'SV_DispatchThreadID', 'Tab'],
    [' satur', 'saturate', 'Enter'],
  ] as const) {
    await page.keyboard.type(start);
    await expect(chosen).toContainText(name);
    await page.keyboard.press(key);
  }
  await expect(sourceText(page)).toHaveText(
    /RWStructuredBuffer\s+smoothstep\s+:\s+SV_DispatchThreadID\s+satur\s*$/,
  );
});
