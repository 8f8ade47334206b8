// The signatures pane.

import { expect, expectAccessible, open, showPane, test } from './support.ts';

test('shows where inputs and outputs are packed', async ({ page }) => {
  const source =
    'uint main(float2 uv : UV, centroid float fog : FOG, float shade : SHADE) : SV_Target1 { return uv.y + shade; }';
  await open(page, { source, args: ['-T', 'ps_6_0'] });
  const pane = await showPane(page, 'signatures');
  const inputs = pane.getByRole('table', { name: 'Inputs' });
  await expect(inputs.getByRole('row', { name: 'UV' }).getByRole('img')).toHaveAccessibleName(
    'xy, y read',
  );
  await expect(inputs.getByRole('row', { name: 'SHADE' }).getByRole('img')).toHaveAccessibleName(
    'z, all read',
  );
  await expect(inputs.getByRole('row', { name: 'FOG' })).toContainText('centroid');
  await expect(pane.getByRole('table', { name: 'Outputs' })).toContainText('SV_Target1');
  await expectAccessible(page);
});

test('says when stock LLVM dropped the semantics', async ({ page }) => {
  await open(page, {
    source: 'float main(float a : A) : SV_Target { return a; }',
    args: ['-T', 'ps_6_0', '--stock'],
  });
  await expect(await showPane(page, 'signatures')).toContainText(
    "LLVM drops this shader's semantics",
  );
});
