// Working on a run: edit and continue, edit the pipeline, compare two runs, and stock against extended.

import { readFileSync } from 'node:fs';
import {
  diffText,
  expect,
  expectAccessible,
  finished,
  open,
  paste,
  selectStep,
  showPane,
  test,
} from './support.ts';

const source = `RWBuffer<float> Out : register(u3);
[numthreads(1, 1, 1)] void main() { Out[0] = 42; }
`;
const example = (name: string) =>
  readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8');

test('edit and continue, and edit the pipeline', async ({ page }) => {
  await open(page, { source, step: 'dxil-translate-metadata' });
  await page.getByRole('button', { name: 'Download' }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'IR at this step' }).click();
  const ir = readFileSync(await (await saving).path(), 'utf8');

  await page.getByRole('button', { name: 'Edit and continue' }).click();
  await expect(
    page.getByText('the run continues from after-dxil-translate-metadata.ll'),
  ).toBeVisible();
  await paste(page, ir.replaceAll('4.200000e+01', '7.000000e+00'));
  await selectStep(page, 'dxil-op-lower');
  await expect(diffText(page)).toContainText('7.000000e+00');
  await page.getByRole('button', { name: 'Stop using the edit' }).click();
  await expect(diffText(page)).toContainText('4.200000e+01');

  const pane = await showPane(page, 'pipeline');
  const options = page.getByLabel('More options');
  await pane.getByRole('checkbox', { name: 'instcombine', exact: true }).uncheck();
  await expect(options).toHaveValue('--skip=instcombine');
  await pane.getByRole('button', { name: 'Run dxil-flatten-arrays earlier' }).click();
  await expect(options).toHaveValue(/backend\(.*dxil-flatten-arrays,.*dxil-op-lower/);
  await finished(page, 'ok');
  await expectAccessible(page);

  await pane.getByRole('button', { name: 'Reset' }).click();
  await pane.getByLabel('Passes').fill('always-inline,mem2');
  await expect(pane.locator('option').first()).toHaveAttribute('value', 'always-inline,mem2reg');
  await pane.getByLabel('Passes').fill('always-inline,mem2reg');
  await pane.getByLabel('Passes').press('Enter');
  await expect(page.locator('[data-pass=mem2reg]').first()).toBeVisible();
  await expect(page.locator('[data-pass=dxil-op-lower]')).toHaveCount(0);
});

test('compare two runs, and keep both in the link', async ({ page }) => {
  await open(page, { source, args: ['-T', 'cs_6_0'], pane: 'compare' });
  const pane = page.locator('[data-pane=compare]');
  await pane.getByRole('button', { name: 'Pin this run' }).click();
  await expect(pane).toContainText('the same IR after every step');
  await paste(page, source.replace('u3', 'u5'));
  await expect(pane).toContainText('The runs part at clang-codegen');
  await expect(pane.getByRole('row', { name: /^Out/ })).toContainText(/u3.*u5/);
  await expect(page.getByText('The old side is the pinned run')).toBeVisible();

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.goto('about:blank');
  await page.goto(link);
  await finished(page, 'ok');
  await expect(pane.getByRole('row', { name: /^Out/ })).toContainText(/u3.*u5/);
  await expectAccessible(page);
});

test('a run with extensions says what stock did, and one click shows it', async ({ page }) => {
  await open(page, { source: example('crash.hlsl') });
  await expect(page.locator('.notices')).toContainText(
    /uses dxstep’s extensions.*Stock LLVM crashed/,
  );
  await page.getByRole('button', { name: 'Show the stock run' }).click();
  await finished(page, 'crash');
  await page.getByRole('button', { name: 'Allow extensions' }).click();
  await finished(page, 'ok');
});
