// Under Node: work of an engine's size, and how the time grows with it. $DXSTEP_CORPUS adds outside shaders.

import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/root.ts';
import { changedTables, createEngine, followResources } from '../../sdk/node.ts';
import type { CompileOptions, CompileRequest, Run } from '../../sdk/node.ts';
import { library } from '../api/shaders.ts';
import { times } from '../hunt/dice.ts';
import { percentile, round } from './support/chromium.ts';
import { outsideShaders, projects, type Project } from './support/engines.ts';

const engine = await createEngine();
const compile = (request: CompileRequest, options?: CompileOptions): Promise<Run> =>
  engine.compile({ timeLimit: 600, ...request }, { lines: false, ...options });

async function time(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The ways take turns, so that a busy machine slows them alike. */
async function medians(...ways: ((edit: number) => Promise<number>)[]): Promise<number[]> {
  const all = ways.map((): number[] => []);
  for (let edit = 1; edit <= 3; edit++)
    for (const [index, way] of ways.entries()) all[index].push(await way(edit));
  return all.map((each) => percentile(each, 0.5));
}

function timeCommand(
  { files, args = [], disk }: CompileRequest,
  ...more: string[]
): Promise<number> {
  const cwd = join(root, 'build/bench');
  mkdirSync(cwd, { recursive: true });
  if (!disk) for (const { name, content } of files) writeFileSync(join(cwd, name), content);
  const words = [join(root, 'lib/cli.js'), files[0].name, ...args, ...more];
  return time(() => spawnSync(process.execPath, words, { cwd, stdio: 'ignore' }));
}

async function measure(project: Project): Promise<object> {
  const { trace, extended } = await compile(project(0));
  if (trace.status !== 'ok') return { steps: trace.status };
  /** Another first line keeps the headers from being known. */
  const unseen = (edit: number): CompileRequest => {
    const {
      files: [main, ...others],
      ...rest
    } = project(edit);
    return {
      ...rest,
      files: [{ ...main, content: `// ${edit}\n${String(main.content)}` }, ...others],
    };
  };
  const [first] = await medians((edit) => time(() => compile(unseen(edit))));
  await compile(project(0));
  const inPage = (edit: number) =>
    time(() => compile(project(edit), { expectExtensions: extended }));
  const stockAttempt = (edit: number) => {
    const { files, args = [], disk } = project(edit);
    const given = Object.fromEntries(files.map(({ name, content }) => [name, content]));
    const request = { file: files[0].name, args, quiet: true, trial: true };
    return time(() => engine.attempt('compile', request, { files: given, disk }));
  };
  const [edit, stock] = await medians(inPage, ...(extended ? [stockAttempt] : []));
  const [plain, json] = [await timeCommand(project(0)), await timeCommand(project(0), '--json')];
  return {
    steps: trace.steps.length,
    'first run, ms': round(first),
    'edit, ms': round(edit),
    'edit over first': round(edit / first, 2),
    'over the extended run alone': extended ? round(edit / (edit - stock), 2) : '',
    'command, ms': round(plain),
    '--json over that': round(json / plain, 2),
  };
}

const outside = outsideShaders().map((name): [string, Project] => [
  name,
  (edit) => ({
    files: [{ name, content: `${readFileSync(name, 'utf8')}\n// ${edit}` }],
    disk: true,
  }),
]);
const rows: Record<string, object> = {};
for (const [name, project] of [...Object.entries(projects), ...outside])
  rows[name] = await measure(project);
console.table(rows);

const compute = (body: string): CompileRequest => ({
  files: [
    {
      name: 'a.hlsl',
      content: `RWStructuredBuffer<float> A; StructuredBuffer<float> B;
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {\n${body}\n}`,
    },
  ],
  args: ['-T', 'cs_6_6'],
});

async function timeStories(accesses: number): Promise<number> {
  const run = await compile(
    compute(times(accesses, (k) => `A[i + ${k}] = B[i * ${k + 2}];`).join('\n')),
  );
  return time(() => followResources(run));
}

const timeLoop = (count: number): Promise<number> =>
  time(() =>
    compile(compute(`[unroll] for (uint k = 0; k < ${count}; ++k) A[i] = A[i] * B[i + k] + 1;`)),
  );

for (const [what, way, size] of [
  ['Stories, for ten times the accesses', timeStories, 50],
  ['An unrolled loop, for ten times the iterations', timeLoop, 100],
] as const) {
  const [few, many] = await medians(
    () => way(size),
    () => way(10 * size),
  );
  console.log(`${what}: ${round(few)} to ${round(many)} ms, ${round(many / few, 1)} times`);
}

const { source, args } = library(300);
let run!: Run;
const ofRun = await time(
  async () => (run = await compile({ files: [{ name: 'a.hlsl', content: source(1) }], args })),
);
const ofMarks = await time(async () => {
  for await (const change of changedTables(run)) void change;
});
console.log(`Marks in a library of 300 functions, over its run: ${round(ofMarks / ofRun, 2)}`);
engine.close();
