// The Reduce pane.

import { expect, expectAccessible, finished, open, showPane, sourceText, test } from './support.ts';

const source = `RWBuffer<int> Spare : register(u0);
RWBuffer<int> Rest[];
int twice(int x) { return 2 * x; }

[numthreads(1, 1, 1)]
void main() {
  Spare[0] = twice(Spare[1]);
  Rest[1][0] = 5;
}
`;

test('reduces a crash, and opens the result', async ({ page }) => {
  await open(page, { source, args: ['--stock', '-T', 'cs_6_6'] });
  const pane = await showPane(page, 'reduce');
  await expect(pane).toContainText('the crash in dxil-resource-implicit-binding');
  await pane.getByRole('button', { name: 'Reduce' }).click();
  await expect(pane.getByRole('status')).toContainText('Reduced from 9 to 5', { timeout: 60_000 });
  await expectAccessible(page);

  await pane.getByRole('button', { name: 'Open as the input' }).click();
  await expect(sourceText(page)).not.toContainText('twice');
  await finished(page, 'crash');
});

test('keeps a line of output, and stops with the best so far', async ({ page }) => {
  const stores = Array.from({ length: 40 }, (_, n) => `  Out[${n}] = Out[${n + 1}] * 3;\n`).join(
    '',
  );
  const shader = `RWBuffer<int> Out;\n[numthreads(1, 1, 1)]\nvoid main() {\n${stores}}\n`;
  await open(page, { source: shader });
  // Once there is a result so far, the reducer's worker hears no more, and so cannot finish first.
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      const stall =
        message.job?.command === 'reduceCut' && document.querySelector('[aria-label=Reducing]');
      if (!stall) post.call(this, message);
    };
  });
  const pane = await showPane(page, 'reduce');
  await pane.getByLabel('Line to keep').fill('dx.op.bufferStore');
  await page.keyboard.press('Enter');
  await expect(pane).toContainText('So far', { timeout: 60_000 });
  await pane.getByRole('button', { name: 'Stop' }).click();
  await expect(pane.getByRole('status')).toContainText('Stopped');
  await expect(pane.locator('pre')).toContainText('void main');
});
