// The plain form of the IR, and milestones.

import { decodeLink } from '../../sdk/link/index.ts';
import {
  diffText,
  expect,
  expectAccessible,
  open,
  sharedLink,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const source = `RWBuffer<float4> Snow;
cbuffer Look { float4 Tint; };
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {
  Snow[id] = Tint * 41;
}`;

test('one key switches the form, and hovers, lit lines and copies stay exact', async ({ page }) => {
  await open(page, { source, step: 'dxil-op-lower' });
  const box = page.locator('[data-form]');
  await expect(box).toHaveAttribute('data-form', 'exact');
  // The diff opens at the function, and not at the declarations of types above it.
  await expect(
    diffText(page).getByText('@llvm.dx.resource.handlefrombinding').first(),
  ).toBeInViewport();

  await page.keyboard.press('x');
  await expect(box).toHaveAttribute('data-form', 'plain');
  expect(await decodeLink(await sharedLink(page))).toMatchObject({ plain: true });
  const load = diffText(page).locator('.view-line', { hasText: 'cbufferLoadLegacy' });
  await load.getByText('cbufferLoadLegacy').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('@dx.op.cbufferLoadLegacy.f32');

  await load.getByText('cbufferLoadLegacy').click();
  await expect(page.locator('[data-editor=source] .lit-line')).toHaveCount(1);
  await expect(diffText(page).locator('.lit-line').first()).toBeVisible();
  const copied = await page.evaluate(() => {
    const event = new ClipboardEvent('copy', {
      clipboardData: new DataTransfer(),
      bubbles: true,
      cancelable: true,
    });
    document.activeElement?.dispatchEvent(event);
    return event.clipboardData?.getData('text/plain');
  });
  expect(copied).toMatch(
    /^ {2}%\S+ = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32\(i32 59/,
  );
});

test('a step whose change is left out says so', async ({ page }) => {
  const ir = 'define i32 @f(i32 %a) {\n  ret i32 %a\n}';
  await open(page, { source: ir, name: 'a.ll', args: ['--passes=function-attrs'], plain: true });
  await page.getByRole('button', { name: 'Show the exact IR' }).click();
  await expect(diffText(page)).toContainText('returned');
});

test('milestones span their passes, open into them, and show a source line', async ({ page }) => {
  await open(page, { source, step: 'milestone:accesses', plain: true });
  const list = page.getByRole('listbox', { name: 'Steps' });
  await expect(stepTitle(page)).toHaveText('Row loads and accesses');
  await expect(list.locator('[data-pass="dxil-op-lower"]')).toHaveCount(0);
  await page.keyboard.press('n');
  await expect(page.locator('[data-shown]')).toHaveAttribute('data-shown', 'milestone:scalars');
  await list.locator('[data-pass="scalarizer"]').click();
  await expect(stepTitle(page)).toHaveText('scalarizer');

  await sourceText(page).getByText('41').click();
  const column = (name: string) =>
    page.locator(`[data-pane=line] [data-milestone="milestone:${name}"]`);
  await expect(column('first')).toContainText('fmul float4');
  await expect(column('operations')).toContainText('bufferStore %Snow');
  await column('operations').getByRole('button').click();
  await expect(stepTitle(page)).toHaveText('dx.op calls');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'All passes' }).click();
  await expect(stepTitle(page)).toHaveText('dxil-op-lower');
});
