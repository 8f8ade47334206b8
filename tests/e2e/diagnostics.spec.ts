// Each error, note and repeat leads to its line.

import type { Page } from '@playwright/test';
import { expect, expectAccessible, open, test } from './support.ts';

const listOf = (page: Page) => page.getByRole('list', { name: 'Diagnostics' });
const cursorLine = (page: Page) => page.locator('[data-editor=source] .active-line-number');

test('a note leads to a candidate, and to a macro in a header', async ({ page }) => {
  await open(page, {
    source: `#include "macros.hlsli"
RWBuffer<float> Out;
float half_of(float x) { return x / 2; }
[numthreads(1, 1, 1)] void main() {
  Out[0] = half_of(1, 2);
  Out[1] = SCALED(3);
}
`,
    files: [{ name: 'macros.hlsli', content: '// Scales.\n#define SCALED(x) (x * Missing)\n' }],
  });
  const note = (text: string) => listOf(page).locator('p', { hasText: text }).getByRole('button');
  await note('candidate function').click();
  await expect(cursorLine(page)).toHaveText('3');
  await note("expanded from macro 'SCALED'").click();
  await expect(page.locator('[data-editor=source]')).toContainText('Scales.');
  await expect(cursorLine(page)).toHaveText('2');
  await expectAccessible(page);
});

test('a repeated warning is listed once, and marked at each of its places', async ({ page }) => {
  await open(page, {
    source: `RWBuffer<float2> Out;
[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  float3 wide = (float3)id;
  Out[0] = wide;
  Out[1] = wide;
  Out[2] = wide;
}
`,
  });
  await expect(listOf(page).getByRole('listitem')).toHaveCount(1);
  await expect(page.locator('.squiggly-warning')).toHaveCount(3);
  await listOf(page).getByText('2 more places').click();
  await listOf(page).getByRole('button', { name: 'test.hlsl:6' }).click();
  await expect(cursorLine(page)).toHaveText('6');
});

test('in a narrow window, the notice of an error leads to its line', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open(page, { source: '[numthreads(1, 1, 1)] void main() {\n  missing();\n}\n' });
  await page.locator('.step').getByRole('button', { name: 'Go to line 2' }).click();
  await expect(cursorLine(page)).toHaveText('2');
  await expect(cursorLine(page)).toBeInViewport();
});
