// What watching a run costs, and how that grows with the input. Both are ratios within this run.

import { createEngine } from '../../wasm-bindings/node.ts';

const engine = await createEngine();

function library(functions: number): string {
  return Array.from(
    { length: functions },
    (_, i) => `RWBuffer<float> B${i} : register(u${i});
export void f${i}(uint n) {
  float sum = 0;
  for (uint k = 0; k < n; ++k) sum += sin(B${i}[k] * ${i + 2});
  B${i}[n] = sum;
}`,
  ).join('\n');
}

/** The quickest of three, in milliseconds. */
async function measure(work: () => Promise<unknown>): Promise<number> {
  let best = Infinity;
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

const timeLimit = 600;
const args = ['-T', 'lib_6_6'];
const traced = (content: string) =>
  measure(() => engine.compile({ files: [{ name: 'a', content }], args, timeLimit }));
const untraced = (a: string) =>
  measure(() =>
    engine.call(
      'compile',
      { file: 'a', args, unobserved: true, quiet: true },
      { files: { a }, timeLimit },
    ),
  );

const rows = [];
for (const functions of [1, 30, 300]) {
  const source = library(functions);
  const [watched, plain] = [await traced(source), await untraced(source)];
  rows.push({ functions, watched, plain });
}
console.table(
  rows.map(({ functions, watched, plain }) => ({
    functions,
    'traced, ms': Math.round(watched),
    'untraced, ms': Math.round(plain),
    ratio: Number((watched / plain).toFixed(1)),
  })),
);
const [one, few, many] = rows;
for (const kind of ['watched', 'plain'] as const) {
  const growth = (many[kind] - one[kind]) / (few[kind] - one[kind]);
  console.log(`300 functions over 30, start-up aside, ${kind}: ${growth.toFixed(1)} times`);
}
