// Takes the pictures in docs/pictures/, by following docs/tour.md in the built site.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, expect as expectSoon, type Locator, type Page } from '@playwright/test';
import { preview } from 'vite';
import { findProgram, run } from '../toolchain/process.ts';
import { findChromium } from './browsers.ts';
import { root } from './root.ts';

const expect = expectSoon.configure({ timeout: 45_000 });

async function take(name: string, part: Locator): Promise<void> {
  const path = join(root, 'docs/pictures', `${name}.png`);
  await part.screenshot({ path });
  if (findProgram(['pngquant'])) await run('pngquant', ['--nofs', '--force', '--ext=.png', path]);
}

async function selectStep(page: Page, pass: string): Promise<void> {
  await page.locator(`[data-pass=${pass}]`).click();
  await expect(page.locator('[data-shown]')).toHaveAttribute('data-shown', `${pass} main`);
  await page.mouse.move(0, 0);
}

/** It waits for what the tour says of each picture, and so fails where that is no longer true. */
async function followTour(page: Page, shader: string): Promise<void> {
  const source = page.locator('[data-editor=source] .view-lines');
  const [step, panes] = [page.locator('.step'), page.locator('.inspector')];

  await source.click({ position: { x: 2, y: 2 } });
  await page.evaluate((text) => navigator.clipboard.writeText(text), shader);
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(panes).toContainText('Clipped');
  await page.getByLabel('Part of the module to show').selectOption('main');
  await selectStep(page, 'dxil-resource-implicit-binding');
  await expect(step).toContainText('handlefromimplicitbinding');
  await expect(panes.locator('[data-binding=Result]')).toContainText('u1');
  await expect(panes).toContainText('EnableRawAndStructuredBuffers');
  await expect(page.locator('[data-pass=dxil-resource-implicit-binding]')).toContainText(
    'bindings',
  );
  await take('window', page.locator('body'));
  await take('diff', step);
  await take('tables', panes);

  await source.getByText('Debug').click();
  await expect(panes.getByRole('list', { name: 'The story of Debug' })).toContainText('Removed');
  await take('story', panes);

  await page.getByRole('button', { name: 'Tools' }).click();
  await selectStep(page, 'dxil-op-lower');
  await step.locator('.editor.modified').getByText('createHandleFromBinding').first().hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText('nonUniformIndex');
  await take('hover', step);

  await page.locator('[data-opens=run]').click();
  await expect(panes.locator('[data-buffer=Result]')).toContainText('25');
  await take('run', panes);

  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  await take('share', page.locator('.menu:popover-open'));
}

const tour = await readFile(join(root, 'docs/tour.md'), 'utf8');
const server = await preview({ configFile: join(root, 'vite.config.ts') });
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--js-flags=--liftoff-only'],
});
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    serviceWorkers: 'block',
  });
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  await followTour(page, /```hlsl\n([^`]*)/.exec(tour)?.[1] ?? '');
} finally {
  await Promise.all([browser.close(), server.close()]);
}
