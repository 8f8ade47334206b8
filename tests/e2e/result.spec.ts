// The Result view.

import { expect, expectAccessible, finished, open, paste, test } from './support.ts';

const source = `struct Lamp { float2 size; float3 at; };
StructuredBuffer<Lamp> Lamps;
ConstantBuffer<Lamp> Sun;
Texture2D<float3> Photo;
Texture2D Spare;
float4 VS(uint i : SV_VertexID) : SV_Position { return Lamps[i].at.x + Photo[uint2(i, 0)].x; }
float4 PS(float4 p : SV_Position, float fog : FOG) : SV_Target { return Photo[p.xy].x + Sun.at.x * fog; }`;

test('shows every entry point, how they fit, and the layouts', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page, { source, pane: 'result' });
  const pane = page.locator('[data-pane=result]');
  const pixel = pane.locator('[data-entry=PS]');
  await expect(pixel.locator('[data-resource=Photo]')).toContainText('Texture2D<float3>');
  await expect(pixel.getByRole('table', { name: 'Inputs' })).toContainText('FOG');
  await expect(pane.locator('[data-part=moving]')).toHaveText('Photo is t1 in VS; t0 in PS.');
  const check = pane.locator('[data-part=link-check]');
  await expect(check).toContainText('PS reads FOG, which VS does not write.');
  await expect(check.locator('pre')).toContainText('CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)');
  await expect(pane).toContainText('They part at at: byte 8 in Lamps, and byte 16 in Sun.');

  await pane.getByRole('button', { name: 'Copy as C++' }).click();
  await expect(pane.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(
    'struct Lamp_cbuffer',
  );

  const host = pane.getByLabel('Paste your C++ struct');
  await host.fill('struct Lamp { float size[2], at[3]; };');
  const mismatch = 'Lamp does not fit the cbuffer Sun: at is at byte 16';
  await expect(pane.locator('[data-part=host]')).toContainText(mismatch);
  await expectAccessible(page);
  await page.reload();
  await finished(page);
  await expect(pane.locator('[data-part=host]')).toContainText(mismatch);

  // The pass that dropped a resource leads to its step, in the run of that entry point.
  const dropper = pixel.locator('[data-dropped=Lamps]').getByTitle('Go to the step');
  const pass = await dropper.innerText();
  await dropper.click();
  await expect(page.locator('.step-title')).toHaveText(pass);
  await expect(page.locator('[data-pane=bindings]')).toContainText('Sun');
});

test('a typo leaves the last result in view', async ({ page }) => {
  const shader = 'RWBuffer<float> Out; [numthreads(1, 1, 1)] void main() { Out[0] = 1; }';
  await open(page, { source: shader, pane: 'result' });
  await paste(page, shader.replace('= 1', '= one'));
  await finished(page, 'error');
  const pane = page.locator('[data-pane=result]');
  await expect(pane).toContainText('This is the result from before the error.');
  await expect(pane.locator('[data-resource=Out]')).toContainText('u0');
});
