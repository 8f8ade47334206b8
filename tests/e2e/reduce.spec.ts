// The Reduce pane.

import { expect, open, showPane, test } from './support.ts';

test('keeps a line of output, and stops with the best so far', async ({ page }) => {
  const stores = Array.from({ length: 40 }, (_, n) => `  Out[${n}] = Out[${n + 1}] * 3;\n`).join(
    '',
  );
  const shader = `RWBuffer<int> Out;\n[numthreads(1, 1, 1)]\nvoid main() {\n${stores}}\n`;
  await open(page, { source: shader });
  const pane = await showPane(page, 'reduce');
  await pane.getByLabel('Line to keep').fill('dx.op.bufferStore');
  await page.keyboard.press('Enter');
  await expect(pane).toContainText('So far', { timeout: 60_000 });
  await pane.getByRole('button', { name: 'Stop' }).click();
  await expect(pane.getByRole('status')).toContainText('Stopped');
  await expect(pane.locator('pre')).toContainText('void main');
});
