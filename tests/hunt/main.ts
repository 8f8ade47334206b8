// `npm run hunt -- [--count=N] [--from=SEED] [--dxc=PATH] [--out=FOLDER] [-- OPTIONS]`: checks many generated
// shaders, groups what is wrong with them, and reduces the first of each kind. Ctrl+C ends it early.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { tuneForShortProcess } from '../../cli/tuning.ts';
import { createEngine, quoteArguments, reduce, type CompileRequest } from '../../sdk/node.ts';
import { check } from './check.ts';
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

tuneForShortProcess();
const engine = await createEngine();

async function save(request: CompileRequest, kind: string, folder: string): Promise<void> {
  const test = async (candidate: CompileRequest): Promise<boolean> =>
    (await check(engine, candidate, values.dxc)).finding?.kind === kind;
  const { file, text } = await reduce(engine, request, { test });
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, file),
    `// ${quoteArguments(request.args ?? [])}\n// ${kind}\n${text}`,
  );
  writeFileSync(join(folder, file.replace('.hlsl', '.yaml')), request.files[1]?.content ?? '');
}

const seedsOf = new Map<string, number[]>();
let [ran, extended, stopped] = [0, 0, false];
process.once('SIGINT', () => (stopped = true));
for (; ran < count && !stopped; ran++) {
  const seed = from + ran;
  const request = generate(seed);
  request.args.push(...positionals);
  const { run, finding } = await check(engine, request, values.dxc);
  if (run.extended) extended++;
  if (!finding) continue;
  const known = run.trace.defects.some(({ repaired }) => !repaired)
    ? 'with a known defect'
    : 'stock';
  const kind = `${run.extended ? 'with extensions' : known}, ${finding.kind}`;
  console.log(`seed ${seed}: ${kind}\n  ${finding.detail}`);
  const seeds = seedsOf.get(kind) ?? [];
  seedsOf.set(kind, [...seeds, seed]);
  if (seeds.length === 0 && values.out) await save(request, finding.kind, values.out);
}

console.log(`\nRan ${ran} shaders, ${extended} of them with extensions.`);
for (const [kind, seeds] of [...seedsOf].sort(([, a], [, b]) => b.length - a.length))
  console.log(
    `${String(seeds.length).padStart(6)}  ${kind} (seeds ${seeds.slice(0, 3).join(', ')})`,
  );
process.exitCode = seedsOf.size > 0 ? 1 : 0;
