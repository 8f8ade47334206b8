// Working on a run: edit and continue, edit the pipeline, compare two runs, and stock against extended.

import { readFileSync } from 'node:fs';
import {
  diffText,
  drafts,
  expect,
  expectAccessible,
  finished,
  open,
  paste,
  pickFiles,
  selectStep,
  sharedLink,
  showPane,
  sourceText,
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

  const link = await sharedLink(page);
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

test('what is typed in a pane is kept, and so is a pinned run', async ({ page }) => {
  await open(page, { source, args: ['-T', 'cs_6_0'], pane: 'pipeline' });
  const passes = page.locator('[data-pane=pipeline]').getByLabel('Passes', { exact: true });
  await passes.fill('sroa,not-run-yet');
  const inputs = (await showPane(page, 'run')).getByLabel('Inputs');
  await expect(inputs).toHaveValue(/Out/);
  await inputs.fill('# my inputs');
  await page.getByRole('button', { name: 'Reset from the bindings' }).click();
  await showPane(page, 'pipeline');
  await expect(passes).toHaveValue('sroa,not-run-yet');

  const pane = await showPane(page, 'compare');
  await pane.getByRole('button', { name: 'Pin this run' }).click();
  await paste(page, source.replace('42', '4711'));
  await pane.getByRole('button', { name: 'Swap' }).click();
  await pane.getByRole('button', { name: 'Stop comparing' }).click();
  expect((await drafts(page)).slice(0, 2)).toEqual([
    expect.stringContaining('# my inputs'),
    expect.stringContaining('4711'),
  ]);
  await page.getByRole('button', { name: 'Go back to it' }).click();
  await pane.getByRole('button', { name: 'Swap' }).click();
  await expect(sourceText(page)).toContainText('4711');

  const main = '#include "common.hlsli"\n[numthreads(1, 1, 1)] void main() { B[0] = A[0]; }';
  await pickFiles(page, { 'main.hlsl': main, 'common.hlsli': 'RWBuffer<float> A;' });
  await finished(page, 'error');
  await expect(pane).toContainText('Pinned: test.hlsl');
  await pickFiles(page, { 'common.hlsli': 'RWBuffer<float> A, B;' });
  await finished(page, 'ok');
  await expect(page.locator('.source .tab')).toHaveText(['main.hlsl', 'common.hlsli']);

  await (await showPane(page, 'story')).getByRole('button', { name: /^B/ }).click();
  const link = await sharedLink(page);
  await page.goto('about:blank');
  await page.goto(link);
  await expect(page.getByRole('list', { name: 'The story of B' })).toBeVisible();
});

test('a lesson keeps the reader’s inputs, judges a pasted answer, and is checked in Preview', async ({
  page,
}) => {
  await open(page, { source });
  const lesson = page.getByRole('region', { name: 'Lesson' });
  const press = (name: string) => lesson.getByRole('button', { name, exact: true }).click();
  const choose = async (name: string) => {
    await page.getByRole('button', { name: 'Lessons' }).click();
    await page.getByRole('button', { name }).click();
  };
  await choose('Does the shader still give the same answer?');
  const inputs = page.locator('[data-pane=run]').getByLabel('Inputs');
  await expect(inputs).toHaveValue(/Params/);
  await inputs.fill(`# mine\n${await inputs.inputValue()}`);
  for (const name of ['Next', 'Back', 'Next', 'Next', 'Next', 'Show me']) await press(name);
  await expect(lesson).toContainText('That’s it.');
  await expect(inputs).toHaveValue(/^# mine/);

  await choose('Write a lesson');
  const text = page.getByLabel('The lesson’s text');
  await expect(text).toHaveValue(/@extra run .*# mine/);
  await text.fill(`# T\n## One\n@example typed-buffers.hlsl\n@answer Sums : => Sums  :\n@check bindings.Sums.register = 2
## Two\n@step nowhere\n@pane nothing\n## Three\n@step clang-codegen\n@answer absent => present`);
  await press('Preview');
  await expect(lesson.locator('.notice.warning p')).toHaveText([
    'Two: there is no pane nothing',
    'One: with the answer, bindings.Sums.register is 0, not 2',
    'Two: there is no step nowhere',
    'Three: the first file lacks “absent”',
    'Three: the task has no @check',
  ]);
  await paste(page, example('typed-buffers.hlsl').replace('u0', 'u2'));
  await expect(lesson).toContainText('That’s it.');
});
