// Nothing is out of sight: both sides of a change, names, buttons, and in a narrow window what was asked for.

import type { Locator } from '@playwright/test';
import {
  diffText,
  expect,
  expectAccessible,
  open,
  selectStep,
  showPane,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const source = `RWStructuredBuffer<float> ParticlePositions : register(u1);
RWStructuredBuffer<float> ParticleVelocities;
RWBuffer<float> AccumulatedWeights : register(u4);
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) {
  AccumulatedWeights[id] = ParticlePositions[id] + ParticleVelocities[id] + WaveGetLaneIndex();
}
`;
const step = 'dxil-resource-implicit-binding';

async function expectWhole(elements: Locator): Promise<void> {
  await expect(elements.first()).toBeAttached();
  for (const element of await elements.all()) await expect(element).toBeInViewport({ ratio: 0.95 });
}

test('the old side of a diff wraps, and its lines light and explain themselves', async ({
  page,
}) => {
  await open(page, { source, step, pane: 'story' });
  await page.getByRole('button', { name: 'ParticleVelocities' }).click();
  await page.getByRole('button', { name: /It gets u0/ }).click();
  const deleted = diffText(page).locator('.line-delete > .lit-line');
  await expect(deleted.filter({ hasText: 'handlefromimplicitbinding' })).toHaveCount(1);
  await expect(async () => {
    await page.mouse.move(0, 0);
    await deleted.getByText('handlefromimplicitbinding').first().hover();
    await expect(page.getByRole('tooltip')).toContainText('Operand', { timeout: 5000 });
  }).toPass();

  await page.getByRole('button', { name: 'Side by side' }).click();
  await selectStep(page, 'dxil-op-lower');
  await expect(page.locator('[data-shown]')).toHaveAttribute('data-shown', 'dxil-op-lower');
  const overhang = (side: Element) =>
    Math.max(
      ...[...side.querySelectorAll('.view-line > span')].map(
        (line) => line.getBoundingClientRect().right,
      ),
    ) - side.getBoundingClientRect().right;
  const old = page.locator('[data-editor=diff] .editor.original');
  await expect(old).toContainText('@');
  await expect.poll(() => old.evaluate(overhang)).toBeLessThan(5);
});

test('no width and no splitter hides a button, a name or the diff', async ({ page }) => {
  const files = [1, 2, 3, 4, 5, 6].map((n) => ({ name: `header-${n}.hlsli`, content: '' }));
  await open(page, { source, files, step, pane: 'run' });
  await page.getByRole('button', { name: 'header-6.hlsli' }).click();
  const buttons = page.locator('.inspector .bar button:visible');
  await page.setViewportSize({ width: 920, height: 700 });
  await expectWhole(buttons);
  await expectWhole(page.locator('.source .tab[aria-current=true]'));

  for (const splitter of await page.getByRole('separator').all()) {
    await splitter.hover();
    await page.mouse.down();
    await page.mouse.move(919, 1);
    await page.mouse.up();
  }
  await expectWhole(page.locator('.card, [role=option][aria-selected=true], .step-moves'));
  await expect(diffText(page)).toBeInViewport({ ratio: 0.5 });

  await page.setViewportSize({ width: 390, height: 1400 });
  await expectWhole(buttons);
  await page.setViewportSize({ width: 768, height: 1400 });
  const names = (await showPane(page, 'registers')).locator('.registers-name');
  await expectWhole(names);
  const cut = (all: Element[]) => all.filter((one) => one.scrollWidth > one.clientWidth).length;
  expect(await names.evaluateAll(cut)).toBe(0);
});

test('a narrow window shows the lesson, the verdict, and the view that is asked for', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 740 });
  await open(page, {
    name: 'wrong.ll',
    source:
      '; RUN: opt -S -passes=dce %s | FileCheck %s\n; CHECK: @missing\ndefine void @f() {\n  ret void\n}\n',
  });
  await expect(page.locator('.lit-verdict')).toBeInViewport();
  await page.getByRole('button', { name: 'Check on line 2' }).click();
  await expect(sourceText(page).getByText('@missing')).toBeInViewport();

  for (const name of ['Steps', 'Passes'])
    await page.getByRole('button', { name, exact: true }).click();
  await page.getByRole('listbox', { name: 'Steps' }).press('Enter');
  await expect(stepTitle(page)).toBeInViewport();

  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: 'The buffer that disappears' }).click();
  for (const view of ['Steps', 'Passes', 'Source']) {
    await page.getByRole('button', { name: view, exact: true }).click();
    await expectWhole(page.getByRole('region', { name: 'Lesson' }));
  }
});

test('where the clipboard is refused, the text is shown and selected', async ({ page }) => {
  await page.addInitScript(() => {
    navigator.clipboard.write = () => Promise.reject(new DOMException('', 'NotAllowedError'));
  });
  await open(page, { source });
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('Copy this link.')).toBeVisible();
  await page.getByRole('button', { name: 'Copy embed code' }).click();
  const text = page.getByLabel('Copy the text from here');
  await expect(text).toBeFocused();
  await expect(text).toHaveValue(/^<iframe .*allow="clipboard-write"/);
  await expect(text).toHaveJSProperty('selectionEnd', (await text.inputValue()).length);
  await expect(text).toHaveJSProperty('selectionStart', 0);
  await expectAccessible(page);
});
