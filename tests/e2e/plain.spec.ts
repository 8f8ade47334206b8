// The plain form of the IR, and milestones.

import {
  diffText,
  expect,
  expectAccessible,
  open,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const source = `RWBuffer<float4> Snow;
cbuffer Look { float4 Tint; };
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {
  Snow[id] = Tint * 41;
}`;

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
