// 500 runs in one page: the memory of its process at the end, over that after 100.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import examples from '../../examples/index.json' with { type: 'json' };
import { encodeLink } from '../../sdk/link/index.ts';
import { serveSite } from '../e2e/site.ts';
import { paste } from '../e2e/support.ts';
import { launch, round } from './support/chromium.ts';

declare function gc(): void;

const site = await serveSite();
const textOf = (file: string) =>
  readFileSync(new URL(`../../examples/${file}`, import.meta.url), 'utf8');

async function openExample(page: Page, { file, args }: (typeof examples)[0], name: string) {
  await page.goto(await encodeLink({ files: [{ name, content: textOf(file) }], args }, site.url));
  await page.getByText(name).first().waitFor();
}

const pictured = examples.find(({ file }) => file === 'sunset.hlsl')!;

/** Each starts a run. Every hundred ends with a picture on show, so that the same workers are there. */
const uses: Record<string, (page: Page, count: number) => Promise<void>> = {
  'the examples in turn, crashes among them'(page, count) {
    const example = count % 100 === 0 ? pictured : examples[(count % 100) % examples.length];
    return openExample(page, example, `${count}-${example.file}`);
  },
  async 'edits while a picture plays'(page, count) {
    if (count === 1) {
      await openExample(page, pictured, pictured.file);
      await page.locator('.preview').getByRole('button', { name: 'Play' }).click();
    }
    await page.locator('.preview').getByRole('button', { name: 'Pause' }).waitFor();
    await paste(page, textOf(pictured.file).replace('0.65', `0.${count}1`));
    await page.locator('.status[data-status=running]').waitFor();
  },
};

async function measure(name: string): Promise<void> {
  const browser = await launch(['--js-flags=--expose-gc']);
  const page = await browser.newPage({
    serviceWorkers: 'block',
    viewport: { width: 1440, height: 1100 },
  });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  const inBrowser = await browser.newBrowserCDPSession();
  const inPage = await page.context().newCDPSession(page);

  /** In megabytes. The process holds the engine's workers too. */
  const sizeNow = async () => {
    for (const worker of page.workers()) await worker.evaluate(() => gc()).catch(() => undefined);
    await inPage.send('HeapProfiler.collectGarbage');
    const { processInfo } = await inBrowser.send('SystemInfo.getProcessInfo');
    const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
    const { usedSize } = await inPage.send('Runtime.getHeapUsage');
    const kilobytes = Math.max(...sizes.split('\n').map(Number));
    return { process: round(kilobytes / 1024), heap: round(usedSize / 2 ** 20, 1) };
  };

  /** The page makes garbage all the while, and gives freed memory back only after a moment. */
  const leastSize = async () => {
    await page.locator('.preview .step-picture[aria-busy=false]').waitFor();
    const readings = [];
    while (readings.length < 8) {
      await page.waitForTimeout(500);
      readings.push(await sizeNow());
    }
    return readings.sort((a, b) => a.process - b.process)[0];
  };

  const outcomes: Record<string, number> = {};
  const sizes: Record<number, Awaited<ReturnType<typeof sizeNow>>> = {};
  for (let count = 1; count <= 500; count++) {
    await uses[name](page, count);
    const done = page.locator('.status[data-status]:not([data-status=running])');
    const status = String(await done.getAttribute('data-status'));
    outcomes[status] = (outcomes[status] ?? 0) + 1;
    if (count % 100 === 0) sizes[count] = await leastSize();
  }
  console.log(name, outcomes);
  console.table(sizes);
  console.log(`After 500 runs over 100: ${round(sizes[500].process / sizes[100].process, 2)}`);
  await browser.close();
}

// On a busy machine, dropped jobs overrun, and their workers are replaced with smaller ones.
for (const name of Object.keys(uses)) await measure(name);
site.close();
