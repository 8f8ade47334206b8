// The Repair button, and what follows it.

import { decodeLink } from '../../sdk/link/index.ts';
import { expect, finished, open, sharedLink, test } from './support.ts';

const source = `const uint Rounds = 8;
RWStructuredBuffer<uint> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = Rounds; }`;

test('a link opens the stock run, which can be repaired, compared and restored', async ({
  page,
}) => {
  await open(page, { source, args: ['-T', 'cs_6_0', '--stock'] });
  const findings = page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText("Clang takes 'Rounds' for a constant");

  await findings.getByRole('button', { name: 'Repair', exact: true }).click();
  await page.getByRole('button', { name: 'See what changed' }).click();
  await expect(findings).toBeHidden();
  await expect(page.getByRole('table', { name: 'Differences of the tables' })).toContainText(
    '$Globals',
  );
  expect((await decodeLink(await sharedLink(page))).args).toEqual(['-T', 'cs_6_0', '--repair']);

  await page.getByRole('button', { name: 'Undo the repair' }).click();
  await expect(findings).toContainText('Miscompiled');
  await finished(page, 'ok');
});
