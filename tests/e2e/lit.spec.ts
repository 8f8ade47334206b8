// The lit and report panes.

import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, finished, open, selectStep, showPane, test } from './support.ts';

const module = `target triple = "dxil-pc-shadermodel6.6-library"
define float @wave(float %x) "hlsl.export" {
  %y = call float @llvm.sin.f32(float %x)
  ret float %y
}
`;

test('a failed check is shown beside the output, and the stepper follows the chosen line', async ({
  page,
}) => {
  const source = `; RUN: opt -S -passes=instcombine %s | FileCheck %s
; RUN: opt -S -dxil-op-lower %s | FileCheck %s
; RUN: llvm-mca %s
; CHECK: call float @llvm.sin.f32
${module}`;
  await open(page, { source, name: 'wave.ll' });
  const pane = await showPane(page, 'lit');
  await expect(pane.getByRole('alert')).toHaveText('FAIL 1 of 3 RUN lines failed.');
  await expect(pane.locator('.lit-directive')).toHaveText('; CHECK: call float @llvm.sin.f32');
  await expect(pane.locator('.lit-excerpt')).toContainText('@dx.op.unary.f32');
  await expectAccessible(page);

  await pane.getByRole('button', { name: 'RUN 2' }).click();
  await expect(page.locator('[data-pass="dxil-op-lower"]')).toBeVisible();
  await pane.getByRole('button', { name: 'RUN 3' }).press('Enter');
  await expect(pane).toContainText("Not supported: the tool 'llvm-mca'.");
});

test('a bug report is copied, and a step is saved as a test', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, { source: module, name: 'wave.ll' });
  await finished(page, 'ok');
  await selectStep(page, 'dxil-op-lower');
  const pane = await showPane(page, 'report');
  await pane.getByRole('button', { name: 'Copy bug report' }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/#v1:[^]*```sh\nllc .* wave.ll\n```/);

  const saving = page.waitForEvent('download');
  await pane.getByRole('button', { name: 'Save as lit test' }).click();
  const saved = await readFile(await (await saving).path(), 'utf8');
  expect(saved).toContain('; RUN: opt -S -dxil-op-lower %s | FileCheck %s');
  await expectAccessible(page);
});
