// In Chromium, on the built site: a first visit, and selecting the steps of the largest shader.

import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { root } from '../../scripts/root.ts';
import { encodeLink } from '../../wasm-bindings/link/index.ts';
import { serveSite } from '../e2e/site.ts';
import { launch, percentile, round } from './support/chromium.ts';
import { shaders } from './support/shaders.ts';

const browser = await launch();
const shown = '[data-editor=diff] [data-shown]';

const assets = join(root, 'dist/assets');
for (const name of (await readdir(assets)).filter((file) => file.endsWith('.bin'))) {
  const { size } = await stat(join(assets, name));
  console.log(`The engine on the wire: ${round(size / 1e6, 2)} MB`);
}

const slow = await serveSite({ line: { bitsPerSecond: 20e6, latencyMs: 20 } });
const [stepped, loaded] = [[] as number[], [] as number[]];
for (let visit = 0; visit < 5; visit++) {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(slow.url, { waitUntil: 'commit' });
  const when = async (selector: string): Promise<number> => {
    const now = (wanted: string) => document.querySelector(wanted) && performance.now();
    return Number(await (await page.waitForFunction(now, selector)).jsonValue());
  };
  stepped.push(await when(shown));
  loaded.push(await when('.status:not(:has(progress))'));
  await page.close();
}
slow.close();
console.log(`First visit, until the example can be stepped: ${round(percentile(stepped, 0.5))} ms`);
console.log(`First visit, until the engine is there: ${round(percentile(loaded, 0.5))} ms`);

const site = await serveSite();
const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
const files = [{ name: 'large.hlsl', content: shaders.large.source(1) }];
await page.goto(await encodeLink({ files, args: shaders.large.args }, site.url));
await page.locator(shown).waitFor();
// The page goes on to find where the tables change.
await page.waitForTimeout(10_000);

/** From the key to the end of the frame that shows the step, for each step that the key reaches. */
function stepThrough([selector, key]: string[]): Promise<number[]> {
  const box = document.querySelector(selector) as HTMLElement;
  const times: number[] = [];
  return new Promise((resolve) => {
    let [start, giveUp] = [0, 0];
    const observer = new MutationObserver(() =>
      requestAnimationFrame(() =>
        setTimeout(() => {
          times.push(performance.now() - start);
          clearTimeout(giveUp);
          setTimeout(press.next, 100);
        }),
      ),
    );
    const press = {
      next() {
        giveUp = window.setTimeout(() => (observer.disconnect(), resolve(times)), 3000);
        start = performance.now();
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
      },
    };
    observer.observe(box, { attributeFilter: ['data-shown'] });
    press.next();
  });
}

await page.evaluate(stepThrough, [shown, 'p']);
for (const [which, key] of [
  ['that change the IR', 'n'],
  ['of any kind', 'k'],
]) {
  const times = await page.evaluate(stepThrough, [shown, key]);
  const [median, high] = [0.5, 0.95].map((share) => round(percentile(times, share)));
  console.log(`${times.length} steps ${which}: median ${median} ms, 95th percentile ${high} ms`);
}
await browser.close();
site.close();
