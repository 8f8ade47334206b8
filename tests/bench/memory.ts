// 500 mixed runs in one page, crashes among them: the memory of its process at the end over that after 100.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import examples from '../../examples/index.json' with { type: 'json' };
import { encodeLink } from '../../sdk/link/index.ts';
import { serveSite } from '../e2e/site.ts';
import { launch, round } from './support/chromium.ts';

const [site, browser] = await Promise.all([serveSite(), launch()]);
const page = await browser.newPage({ serviceWorkers: 'block' });
await page.goto(site.url);
const [inBrowser, inPage] = await Promise.all([
  browser.newBrowserCDPSession(),
  page.context().newCDPSession(page),
]);

/** In megabytes. The process holds the engine's worker too. */
async function measure(): Promise<{ process: number; heap: number }> {
  await inPage.send('HeapProfiler.collectGarbage');
  const { processInfo } = await inBrowser.send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' });
  const { usedSize } = await inPage.send('Runtime.getHeapUsage');
  const kilobytes = Math.max(...sizes.split('\n').map(Number));
  return { process: round(kilobytes / 1024), heap: round(usedSize / 2 ** 20, 1) };
}

const outcomes: Record<string, number> = {};
const sizes: Record<number, Awaited<ReturnType<typeof measure>>> = {};
for (let count = 1; count <= 500; count++) {
  const { file, args } = examples[count % examples.length];
  const text = readFileSync(new URL(`../../examples/${file}`, import.meta.url), 'utf8');
  const files = [{ name: `${count}-${file}`, content: text }];
  await page.goto(await encodeLink({ files, args }, site.url));
  await page.getByText(files[0].name).first().waitFor();
  const done = page.locator('.status[data-status]:not([data-status=running])');
  const status = String(await done.getAttribute('data-status'));
  outcomes[status] = (outcomes[status] ?? 0) + 1;
  if (count % 100 === 0) sizes[count] = await measure();
}
console.log(outcomes);
console.table(sizes);
console.log(`After 500 runs over 100: ${round(sizes[500].process / sizes[100].process, 2)}`);
await browser.close();
site.close();
