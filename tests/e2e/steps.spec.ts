// Steps that are folded away, and steps that are turned off.

import { expect, finished, open, selectStep, stepTitle, test } from './support.ts';

const source = `RWBuffer<float> Out;
float idle(float x) { float y = x * 2; return y + x; }
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { Out[id] = Out[id + 1] + 41; }`;

test('the steps on unused functions are folded away until asked for', async ({ page }) => {
  await open(page, { source });
  const rows = page.getByRole('listbox', { name: 'Steps' }).getByRole('option', { name: /idle/ });
  await expect(page.locator('[data-pass="dxil-op-lower"]')).toBeAttached();
  await expect(rows).toHaveCount(0);
  await page.getByLabel(/Show \d+ unused function/).check();
  await rows.first().click();
  await expect(page.locator('.step-header')).toContainText('unused function');
});

test('a pass that LLVM requires is not said to be off', async ({ page }) => {
  await open(page, { source, args: ['--skip=always-inline,gvn'] });
  await expect(page.locator('.notices')).toContainText(
    'Cannot be turned off: always-inline. Turned off: gvn',
  );
  await selectStep(page, 'always-inline');
  await expect(page.getByRole('button', { name: 'Turn off' })).toHaveCount(0);
});

test('an edit outlasts turning off the step before it', async ({ page }) => {
  await open(page, { source, step: 'dxil-legalize' });
  await page.getByRole('button', { name: 'Edit and continue' }).click();
  await expect(page.locator('.notices')).toContainText('the run continues from');
  await expect(stepTitle(page)).toHaveText('dxil-legalize');
  await page.getByRole('button', { name: 'Turn off' }).click();
  await expect(page.locator('.notices')).toContainText('Turned off only after the edit');
  await expect(page.locator('.notices')).toContainText('the run continues from');
  await finished(page, 'ok');
});
