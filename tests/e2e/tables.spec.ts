// The panes of the tables.

import { readFileSync } from 'node:fs';
import { expect, expectAccessible, open, selectStep, showPane, test } from './support.ts';

const example = (name: string) => ({
  name,
  source: readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8'),
  args: ['-T', 'cs_6_6'],
});

test('the allocation shows in the table, and plays in the map', async ({ page }) => {
  await open(page, { ...example('first-fit.hlsl'), step: 'dxil-resource-implicit-binding' });
  const bindings = await showPane(page, 'bindings');
  await expect(bindings.locator('[data-binding=Layers] .is-changed')).toContainText('u5–7');
  await expect(bindings.locator('[data-binding=Height] .is-changed')).toHaveCount(0);

  const map = await showPane(page, 'registers');
  const taken = map.locator('[data-strip="UAV 0"] .is-implicit');
  await expect(taken).toHaveCount(3);
  await map.getByRole('slider').press('Home');
  await expect(taken).toHaveCount(0);
  await map.getByRole('slider').press('ArrowRight');
  await expect(taken).toContainText(['Layers']);
  await expect(map.locator('.registers-mark')).toHaveText(['too small', 'too small']);
  await expectAccessible(page);
});

test('a member gives its rule, and a load lights its bytes', async ({ page }) => {
  await open(page, { ...example('cbuffer-rows.hlsl'), step: 'dxil-resource-access' });
  const pane = await showPane(page, 'cbuffers');
  await pane.getByText('Weights[2]').hover();
  await expect(pane.locator('.cbuffers-why')).toContainText('An array starts a row');
  await expect(pane.locator('.is-related')).toHaveText(['c3']);
  await pane.getByRole('button', { name: 'c0', exact: true }).focus();
  await expect(pane.locator('.cbuffers-light')).toHaveAttribute('data-bytes', '12+4');
  await expectAccessible(page);
});

test('a flag gives its causes, and the output its tables', async ({ page }) => {
  await open(page, example('wave-flags.hlsl'));
  await selectStep(page, 'clang-codegen');
  const flag = (await showPane(page, 'flags')).locator('[data-flag=DX11_1_DoubleExtensions]');
  await expect(flag.locator('.is-added')).toBeVisible();
  await expect(flag).toContainText('main:15 → shareOfWave:10 → share:6');
  await expectAccessible(page);

  await open(page, { ...example('root-signature.hlsl'), step: 'dxil-globals' });
  const root = await showPane(page, 'root-signature');
  await expect(root.getByRole('row', { name: /Root constants/ })).toContainText('Exposure');
  await expect(await showPane(page, 'container')).toContainText('RTS0');
});

test('the heaps’ table leads to the source, and fits a pane of any width', async ({ page }) => {
  await open(page, { ...example('bindless.hlsl'), step: 'dxil-op-lower' });
  const pane = await showPane(page, 'bindings');
  const rows = pane.locator('[data-heap]');
  await expect(rows).toContainText([
    /ConstantBuffer<Material>MaterialIndex/,
    /Texture2D<float4>material.Photo/,
    /SamplerState0/,
  ]);
  await rows.first().getByRole('button', { name: /^\d+$/ }).click();
  await expect(page.locator('[data-editor=source] .lit-line').first()).toBeVisible();

  for (const width of [1280, 1024, 390]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => pane.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
  await expectAccessible(page);
});
