// `npm run hunt -- [--count=N] [--from=SEED] [--dxc=PATH] [--out=FOLDER] [-- OPTIONS]`: checks many generated
// shaders, groups what is wrong with them, and reduces the first of each kind. Ctrl+C ends it early.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { createEngine, quoteArguments, reduce, type CompileRequest } from '../../sdk/node.ts';
import { check, isExplained } from './check.ts';
import { generate } from './generate.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '500' },
    from: { type: 'string', default: '0' },
    dxc: { type: 'string' },
    out: { type: 'string' },
  },
});
const [from, count] = [Number(values.from), Number(values.count)];
if (![from, count].every((number) => Number.isSafeInteger(number) && number >= 0)) {
  console.error('--from and --count take whole numbers.');
  process.exit(2);
}

const engine = await createEngine();

async function save(request: CompileRequest, kind: string, path: string): Promise<void> {
  const test = async (candidate: CompileRequest): Promise<boolean> => {
    const { run, finding } = await check(engine, candidate, values.dxc);
    return finding?.kind === kind && !isExplained(run);
  };
  const { text } = await reduce(engine, request, { test });
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.hlsl`, `// ${quoteArguments(request.args ?? [])}\n// ${kind}\n${text}`);
  writeFileSync(`${path}.yaml`, request.files[1]?.content ?? '');
}

const seedsOf = new Map<string, number[]>();
let [ran, extended, explained, stopped] = [0, 0, 0, false];

/** Stock LLVM's result may be wrong if the run says so. Its repair must then be right. */
async function hunt(seed: number, more: string[] = []): Promise<void> {
  const request = generate(seed);
  request.args.push(...positionals, ...more);
  const { run, finding } = await check(engine, request, values.dxc);
  const isRepair = more.length > 0;
  if (run.extended && !isRepair) extended++;
  if (finding && !isRepair && isExplained(run)) explained++;
  else if (finding) {
    const way = isRepair ? 'repaired' : run.extended ? 'with extensions' : 'stock';
    const kind = `${way}, ${finding.kind}`;
    console.log(`seed ${seed}: ${kind}\n  ${finding.detail}`);
    const seeds = seedsOf.get(kind) ?? [];
    seedsOf.set(kind, [...seeds, seed]);
    if (seeds.length === 0 && values.out)
      await save(request, finding.kind, join(values.out, `seed-${seed}`));
  }
  const mayRepair = !isRepair && !positionals.includes('--stock');
  if (mayRepair && run.trace.defects.some(({ repaired }) => !repaired))
    await hunt(seed, ['--repair']);
}

process.once('SIGINT', () => (stopped = true));
for (; ran < count && !stopped; ran++) await hunt(from + ran);

console.log(`\nRan ${ran} shaders, ${extended} of them with extensions.`);
console.log(`Stock LLVM got ${explained} wrong or invalid with a defect that the run names.`);
for (const [kind, seeds] of [...seedsOf].sort(([, a], [, b]) => b.length - a.length))
  console.log(
    `${String(seeds.length).padStart(6)}  ${kind} (seeds ${seeds.slice(0, 3).join(', ')})`,
  );
process.exitCode = seedsOf.size > 0 ? 1 : 0;
