// The picture beside the diff, its controls, and the debugger.

import type { Page } from '@playwright/test';
import { encodePng } from '../../sdk/execute/png.ts';
import {
  diffText,
  expect,
  expectAccessible,
  open,
  selectStep,
  sourceText,
  test,
} from './support.ts';

const source = `Texture2D<float4> Photo; SamplerState Smooth;
cbuffer Look { float4 Tint; float Time; };
float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 color = Photo.Sample(Smooth, uv);
  color.g += frac(Time);
  return color * Tint;
}
`;

const preview = (page: Page) => page.locator('.preview .step-picture');

function pixelsOf(page: Page): Promise<number[]> {
  return preview(page)
    .locator('canvas')
    .evaluate((canvas: HTMLCanvasElement) => [
      ...canvas.getContext('2d')!.getImageData(0, 0, 1, 1).data,
    ]);
}

test('a picture takes an image and a colour, plays, and keeps all in the link', async ({
  page,
}) => {
  await open(page, { source, args: ['-T', 'ps_6_6'], pane: 'run' });
  await expect(preview(page)).toHaveAttribute('data-state', 'done');
  const buffer = Buffer.from(
    encodePng({ width: 1, height: 1, bytes: new Uint8Array([255, 0, 255, 255]) }),
  );
  await page
    .getByLabel('Replace Photo with an image')
    .setInputFiles({ name: 'a.png', mimeType: 'image/png', buffer });
  await page.getByLabel('Tint', { exact: true }).fill('#33ff66');
  await expect.poll(() => pixelsOf(page)).toEqual([51, 0, 102, 255]);
  await expectAccessible(page);
  await page.reload();
  await expect.poll(() => pixelsOf(page)).toEqual([51, 0, 102, 255]);

  await page.locator('.preview').getByRole('button', { name: 'Play' }).click();
  await expect.poll(async () => (await pixelsOf(page))[1]).toBeGreaterThan(0);
});

test('a click debugs that pixel, and another step keeps it and its line', async ({ page }) => {
  await open(page, { source, args: ['-T', 'ps_6_6'], step: 'dxil-op-lower' });
  await expect(preview(page)).toHaveAttribute('data-state', 'done');
  await preview(page)
    .locator('canvas')
    .click({ position: { x: 5, y: 5 } });
  const pane = page.locator('[data-pane=run]');
  await expect(pane.locator('[data-variable=color]')).toContainText(
    'float4 color(0.1, 0.25, 0.85, 1)',
  );
  await expect(sourceText(page)).toContainText(/color\s=\s\(0\.1,/);

  const line = pane.locator('[data-debug=line]');
  await pane.locator('tr', { hasText: 'Photo' }).first().click();
  await expect(line).toHaveText('Line 4');
  await expect(diffText(page)).toContainText(/→\s\(0\.1,\s0\.25/);
  await expect(pane.locator('[data-texture=Photo] .canvas span').first()).toBeVisible();
  await pane.getByRole('button', { name: 'Next line' }).click();
  await expect(line).toHaveText('Line 5');
  await expectAccessible(page);

  await selectStep(page, 'clang-codegen');
  await preview(page).getByRole('img').waitFor();
  await page.locator('.preview').getByRole('button', { name: 'Inputs' }).click();
  await expect(line).toHaveText('Line 5');
  await expect(diffText(page)).toContainText('→');
});

test('an image is dropped on a texture, and the picture stays in sight when presenting', async ({
  page,
}) => {
  await open(page, { source, args: ['-T', 'ps_6_6'], pane: 'run' });
  const png = [...encodePng({ width: 1, height: 1, bytes: new Uint8Array([0, 0, 0, 255]) })];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], 'a.png', { type: 'image/png' }));
    return data;
  }, png);
  await page.locator('[data-texture=Photo]').dispatchEvent('drop', { dataTransfer });
  await expect.poll(() => pixelsOf(page)).toEqual([0, 0, 0, 255]);
  await expect(sourceText(page)).toContainText('Photo');
  await page.getByRole('button', { name: 'Presentation mode' }).click();
  await expect(preview(page).locator('canvas')).toBeInViewport({ ratio: 1 });
});

test('a miscompile shows both pictures and their difference', async ({ page }) => {
  const source = `float4 main(float2 uv : TEXCOORD) : SV_Target {
  float shades[4][4];
  for (uint k = 0; k < 16; ++k) shades[k / 4][k % 4] = k * uv.y / 15;
  uint i = uv.x * 4;
  return shades[i][i];
}`;
  await open(page, { source, args: ['-T', 'ps_6_6', '--skip=dxstep-merge-offsets'], pane: 'run' });
  await page.getByRole('button', { name: 'Find the miscompile' }).click();
  await expect(page.locator('.run-search')).toContainText('Miscompile: dxil-flatten-arrays');
  await expect(page.locator('.run-change figcaption')).toHaveText([
    'Before',
    'After',
    /^[1-9]\d+ pixels differ$/,
  ]);
});
