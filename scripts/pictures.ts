// Takes the pictures in docs/pictures/, by following docs/tour.md and docs/page.md in the built site.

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
  await expect(page.locator('[data-shown]')).toHaveAttribute('data-shown', pass);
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
  await expect(panes.locator('[data-resource=Clipped]')).toBeVisible();
  await expect(panes).toContainText('valid');
  await take('result', page.locator('body'));

  await page.getByRole('button', { name: 'Steps', exact: true }).click();
  await selectStep(page, 'dxil-resource-implicit-binding');
  await expect(step).toContainText('Levels');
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

  await page.getByRole('button', { name: 'Debug', exact: true }).first().click();
  await selectStep(page, 'dxil-op-lower');
  await page.getByRole('button', { name: 'Plain', exact: true }).click();
  await expect(page.locator('[data-form=exact]')).toBeVisible();
  await expect(async () => {
    await page.mouse.move(0, 0);
    await step.locator('.editor.modified').getByText('createHandleFromBinding').first().hover();
    const hover = page.locator('.monaco-hover:visible');
    await expect(hover).toContainText('nonUniformIndex', { timeout: 8000 });
  }).toPass({ timeout: 60_000 });
  await take('hover', step);

  await page.locator('[data-opens=run]').click();
  await expect(panes.locator('[data-buffer=Result]')).toContainText('25');
  await take('run', panes);

  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  await take('share', page.locator('.menu:popover-open'));
}

async function showExamples(page: Page): Promise<void> {
  const choose = async (menu: string, name: string): Promise<void> => {
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: menu }).click();
    await page.getByRole('button', { name }).click();
  };
  await choose('Examples', 'A branch, as a graph');
  await page.getByRole('button', { name: /^if\.then.*line 7/ }).click();
  await expect(page.locator('[data-editor=diff] .lit-line').first()).toBeVisible();
  await take('graph', page.locator('main'));

  await choose('Examples', 'A lit globe');
  await expect(page.locator('.preview .step-picture')).toHaveAttribute('data-state', 'done');
  await take('draw', page.locator('body'));

  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('button', { name: 'Presentation mode' }).click();
  await choose('Lessons', 'A pixel shader, down to');
  for (let turns = 0; turns < 3; turns++) await page.keyboard.press('PageDown');
  await expect(page.locator('[data-shown="milestone:scalars"] .lit-line').first()).toBeVisible();
  await take('presenting', page.locator('body'));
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
  await page.getByRole('button', { name: 'Hide the welcome' }).click();
  await followTour(page, /```hlsl\n([^`]*)/.exec(tour)?.[1] ?? '');
  await showExamples(page);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
