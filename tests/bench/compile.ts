// In Chromium: an edit against the native compiler, the cost of tracing, and growth with the input.

import { spawnSync } from 'node:child_process';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildNative } from '../../scripts/native.ts';
import { root } from '../../scripts/root.ts';
import { serveSite } from '../e2e/site.ts';
import { launch, percentile, round } from './support/chromium.ts';
import { projects } from './support/engines.ts';
import type { Probe } from './support/probe.ts';
import { library, shaders, type Shader } from '../api/shaders.ts';

declare const probe: Probe;

const programs = await buildNative('native', ['clang-dxc']);
const folder = join(root, 'build/bench');
await build({
  absWorkingDir: root,
  entryPoints: {
    probe: 'tests/bench/support/probe.ts',
    'worker/browser-worker': 'sdk/worker/browser-worker.ts',
  },
  outdir: join(folder, 'lib'),
  bundle: true,
  format: 'esm',
});
await mkdir(join(folder, 'engine'), { recursive: true });
await copyFile(join(root, 'engine/dxstep.wasm'), join(folder, 'engine/dxstep.wasm'));
await writeFile(join(folder, 'index.html'), '<script type="module" src="lib/probe.js"></script>');

const [site, browser] = await Promise.all([serveSite({ folder }), launch()]);
const page = await browser.newPage();
await page.goto(site.url);
await page.waitForFunction('window.probe');

async function timeNative(content: string, args: string[]): Promise<number> {
  await writeFile(join(folder, 'a.hlsl'), content);
  const more = ['-Vd', '-Fo', 'a.dxo'];
  const start = performance.now();
  const { status } = spawnSync(
    join(programs, 'clang-dxc'),
    [...args, ...more, '-mllvm', '-print-after-all', 'a.hlsl'],
    { cwd: folder, stdio: 'ignore' },
  );
  if (status !== 0) throw new Error('the native compiler failed');
  return performance.now() - start;
}

type Way = Parameters<Probe['time']>[0] | 'native';

/** The ways take turns, so that a busy machine slows them alike. The first third only warms up. */
async function medians(shader: Shader, ways: Way[], edits: number): Promise<number[]> {
  const times = ways.map((): number[] => []);
  for (let edit = 1; edit <= edits; edit++) {
    const [content, args] = [shader.source(edit), shader.args];
    for (const [index, way] of ways.entries()) {
      const time = await (way === 'native'
        ? timeNative(content, args)
        : page.evaluate((call) => probe.time(...call), [way, content, args] as const));
      if (edit > edits / 3) times[index].push(time);
    }
  }
  return times.map((each) => percentile(each, 0.5));
}

const {
  files: [, ...included],
  args = [],
} = projects.tiles(0);
for (const { name, content } of included) await writeFile(join(folder, name), content);
const headers = Object.fromEntries(included.map(({ name, content }) => [name, String(content)]));
await page.evaluate((given) => probe.setHeaders(given), headers);
const tiles: Shader = { args, source: (edit) => String(projects.tiles(edit).files[0].content) };

const rows: Record<string, object> = {};
for (const [name, shader] of Object.entries({ ...shaders, tiles })) {
  const call = [shader.source(1), shader.args] as const;
  const { steps, dumps } = await page.evaluate((given) => probe.describe(...given), call);
  const ways: Way[] = ['native', 'edit', 'placed', 'traced', 'untraced', 'verdict'];
  const [native, edit, placed, traced, untraced, verdict] = await medians(
    shader,
    ways,
    shader === tiles ? 6 : 18,
  );
  rows[name] = {
    steps,
    'dumps, MB': round(dumps / 1e6, 1),
    'native, ms': round(native),
    'edit, ms': round(edit),
    'over native': round(edit / native, 2),
    'with lines, over native': round(placed / native, 2),
    'untraced, ms': round(untraced),
    'traced over untraced': round(traced / untraced, 2),
    'verdict, over the rest of an edit': round(verdict / (edit - verdict), 3),
    'edit over untraced': round(edit / untraced, 2),
  };
}
console.table(rows);

const devTools = await page.context().newCDPSession(page);
const costs = [];
for (const shader of [1, 30, 300].map(library)) {
  const [time] = await medians(shader, ['placed'], 6);
  const call = [shader.source(1), shader.args] as const;
  const inEngine = await page.evaluate((given) => probe.hold(...given), call);
  await devTools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devTools.send('Runtime.getHeapUsage');
  costs.push({ ms: time, MB: (inEngine + usedSize) / 1e6 });
}
const [one, few, many] = costs;
for (const unit of ['ms', 'MB'] as const) {
  const each = costs.map((cost) => round(cost[unit])).join(', ');
  const growth = round((many[unit] - one[unit]) / (few[unit] - one[unit]), 1);
  console.log(
    `Libraries of 1, 30 and 300: ${each} ${unit}; the last two, less the first: ${growth}`,
  );
}
await browser.close();
site.close();
