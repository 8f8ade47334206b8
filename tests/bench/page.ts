// In Chromium, on the built site: a first visit, and selecting the steps of large shaders.

import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { root } from '../../scripts/root.ts';
import { encodeLink } from '../../sdk/link/index.ts';
import { serveSite } from '../e2e/site.ts';
import { launch, percentile, round } from './support/chromium.ts';
import { projects } from './support/engines.ts';
import { shaders } from '../api/shaders.ts';

const browser = await launch();
const shown = '[data-editor=diff] [data-shown]';

const assets = join(root, 'dist/assets');
for (const name of (await readdir(assets)).filter((file) => file.endsWith('.bin'))) {
  const { size } = await stat(join(assets, name));
  console.log(`${name} on the wire: ${round(size / 1e6, 2)} MB`);
}

/** Presses a key as soon as a diff is in sight, and waits for the end of the frame that shows the next. */
async function firstStep(): Promise<number> {
  const inSight = async (other?: string): Promise<string> => {
    for (;;) {
      await new Promise(requestAnimationFrame);
      const { step, shown } = {
        ...document.querySelector<HTMLElement>('[data-shown]')?.dataset,
        ...document.querySelector<HTMLElement>('.first-screen[data-step]')?.dataset,
      } as DOMStringMap;
      const id = step ?? shown;
      await new Promise((resolve) => setTimeout(resolve));
      if (id !== undefined && id !== other) return id;
    }
  };
  const first = await inSight();
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'n', bubbles: true }));
  await inSight(first);
  return performance.now();
}

const slow = await serveSite({ line: { bitsPerSecond: 20e6, latencyMs: 20 } });
const visits: number[][] = [];
for (let visit = 0; visit < 7; visit++) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  // tsx wraps each named function in this helper.
  await page.addInitScript('window.__name = (named) => named');
  await page.goto(slow.url, { waitUntil: 'commit' });
  const when = async (selector: string): Promise<number> => {
    const now = (wanted: string) => document.querySelector(wanted) && performance.now();
    return Number(await (await page.waitForFunction(now, selector)).jsonValue());
  };
  const stepped = await page.evaluate(firstStep);
  visits.push([stepped, await when(shown), await when('.status:not(:has(progress))')]);
  await page.close();
}
slow.close();
for (const [index, what] of ['a key has moved a step', 'Monaco', 'the engine'].entries()) {
  const times = visits.map((visit) => visit[index]);
  console.log(`First visit, until ${what}: ${round(percentile(times, 0.5))} ms`);
}

/** From the key to the end of the first frame that shows the step, of one that is scrolled, and of the editor's. */
async function pressKey([selector, key]: string[]): Promise<number[]> {
  const box = document.querySelector(selector) as HTMLElement;
  const [start, last] = [performance.now(), box.dataset.shown];
  const times: number[] = [];
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  while (times.length < 3 && performance.now() < start + 5000) {
    await new Promise(requestAnimationFrame);
    const inEditor = box.dataset.shown !== last;
    const sketch = document.querySelector('.first-screen');
    await new Promise((resolve) => setTimeout(resolve));
    const now = performance.now() - start;
    if (times.length > 0 || inEditor) times[1] ??= now;
    else sketch?.dispatchEvent(new WheelEvent('wheel', { deltaY: 100 }));
    if (sketch || inEditor) times[0] ??= now;
    if (inEditor) times[2] = now;
  }
  return times;
}

const site = await serveSite();
const large = {
  files: [{ name: 'large.hlsl', content: shaders.large.source(1) }],
  args: shaders.large.args,
};
const rows: Record<string, object> = {};
for (const { files, args } of [large, ...Object.values(projects).map((project) => project(1))]) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const texts = files.map(({ name, content }) => ({ name, content: String(content) }));
  await page.goto(await encodeLink({ files: texts, args, step: 'clang-codegen' }, site.url));
  await page.locator(shown).waitFor({ timeout: 120_000 });
  // The page goes on to find where the tables change.
  await page.waitForTimeout(10_000);
  const steps: number[][] = [];
  while (steps.length < 60) {
    const times = await page.evaluate(pressKey, [shown, 'n']);
    if (times.length < 3) break;
    steps.push(times);
    await page.waitForTimeout(100);
  }
  const [first, scrolled, inEditor] = [0, 1, 2].map((index) =>
    round(
      percentile(
        steps.map((step) => step[index]),
        0.95,
      ),
    ),
  );
  rows[files[0].name] = {
    steps: steps.length,
    'first screen, ms': first,
    'scrolled, ms': scrolled,
    'over the first': round(scrolled / first, 1),
    'in Monaco, ms': inEditor,
  };
  await page.close();
}
console.log('The 95th percentile of the steps that change the IR:');
console.table(rows);
await browser.close();
site.close();
