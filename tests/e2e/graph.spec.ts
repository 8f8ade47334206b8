// The control-flow graph.

import { diffText, expect, expectAccessible, open, showPane, test } from './support.ts';

const source = `RWBuffer<float> Levels;
[numthreads(64, 1, 1)] void main(uint i : SV_GroupIndex) {
  float level = Levels[i] * 2;
  if (level > 1)
    level = Levels[0];
  Levels[i] = level;
}
`;

test('a graph marks what a step does, and is tied to the diff and the source', async ({ page }) => {
  const layouts: string[] = [];
  page.on('request', (request) => request.url().includes('layout') && layouts.push(request.url()));
  await open(page, { source, step: 'always-inline' });
  expect(layouts).toEqual([]);

  const pane = await showPane(page, 'graph');
  const names = (change: string) => pane.locator(`.graph-block.graph-${change} .graph-name`);
  await expect(names('added')).toHaveText(['+ if.then.i', '+ _Z4mainj.exit']);
  expect(layouts).not.toEqual([]);

  const then = pane.getByRole('button', { name: /^if\.then\.i \(added\).*line 5/ });
  await then.click();
  await expect(page.locator('[data-editor=source] .lit-line')).toHaveCount(1);
  await expect(diffText(page).locator('.lit-line').first()).toBeVisible();
  await expect(pane.locator('.graph-block[aria-pressed=true]')).toHaveCount(1);
  await expectAccessible(page);

  await pane.getByLabel('Function to draw').selectOption('_Z4mainj');
  await expect(names('removed')).toHaveText(['− entry', '− if.then', '− if.end']);
});
