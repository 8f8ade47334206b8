// The verdict in the page, and the way from it to a step, a smaller input and a report.

import type { Page } from '@playwright/test';
import { diagonal, profile, sharedAtomic, sound } from '../api/verdict-support.ts';
import { expect, expectAccessible, open, paste, showPane, stepTitle, test } from './support.ts';

const status = (page: Page) => page.locator('.status');
const notice = (page: Page) => page.getByRole('region', { name: 'Findings' });
const slow = { timeout: 60_000 };

test('an invalid result leads to its step, and is reduced', async ({ page }) => {
  await open(page, { source: sharedAtomic, args: profile });
  await expect(status(page)).toContainText('Invalid');
  await expect(notice(page)).toContainText('BITCODE.VALID');
  await expect(page.locator('[data-pass=dxil-embed]')).toContainText('invalid', slow);
  await notice(page).getByRole('button', { name: 'Show its step' }).first().click();
  await expect(stepTitle(page)).toHaveText('dxil-embed');
  await expectAccessible(page);

  await notice(page).getByRole('button', { name: 'Shrink it' }).click();
  const pane = page.locator('[data-pane=reduce]');
  await expect(pane).toContainText('the broken rule BITCODE.VALID');

  await paste(page, sound);
  await expect(status(page)).toContainText('Valid', slow);
  await expect(notice(page)).toHaveCount(0);
});

test('the page finds a miscompile by itself, reports it, and repairs it', async ({ page }) => {
  await open(page, { source: diagonal, args: profile });
  await expect(status(page)).toContainText('Miscompiled');
  await expect(notice(page)).toContainText('changes Out[1] from 11', slow);
  await expect(page.locator('[data-pass=dxil-flatten-arrays]')).toContainText('miscompile');

  await page.getByLabel('Search passes').fill('@dx.op.barrier');
  await page.locator('.pass-found').getByRole('button').first().click();
  await expect(stepTitle(page)).toHaveText('dxil-op-lower');

  const report = await showPane(page, 'report');
  await expect(report.getByRole('button', { name: 'Save as offload test' })).toBeVisible(slow);
  await notice(page).getByRole('button', { name: 'Repair' }).click();
  await expect(status(page)).toContainText('Valid', slow);
});
