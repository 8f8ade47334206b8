// Tuning must change no result. This compares the build with another, whose folder DXSTEP_BEFORE names.

import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import examples from '../../examples/index.json' with { type: 'json' };
import { llvmDirectory } from '../../toolchain/cache.ts';
import { root } from '../../scripts/root.ts';
import type * as API from '../../sdk/node.ts';

const other = process.env.DXSTEP_BEFORE;
if (!other) {
  console.log('Skipped: DXSTEP_BEFORE names no other build.');
  process.exit();
}
const engines = await Promise.all(
  [other, root].map(async (folder) => {
    const api = (await import(pathToFileURL(resolve(folder, 'lib/node.js')).href)) as typeof API;
    return api.createEngine();
  }),
);

const inputs = examples.map(({ file, args }) => ({ path: join(root, 'examples', file), args }));
for (const suite of ['llvm/test/CodeGen/DirectX', 'clang/test/CodeGenHLSL']) {
  const folder = join(llvmDirectory(), 'tests', suite);
  for (const file of await readdir(folder, { recursive: true })) {
    if (/\.(ll|hlsl)$/.test(file)) inputs.push({ path: join(folder, file), args: [] });
  }
}

// LLVM's writer lists pointer types in the order of their users' addresses, which any change of the heap moves.
// So bitcode is compared by its size and by the IR that it reads back as.
const withoutBitcode = (text: string) =>
  text.replace(/^(@dx\.(?:dxil|ildb|hash) = .*?) c".*"/gm, '$1');

async function readBack(engine: API.Engine, content: Uint8Array) {
  const { trace } = await engine.compile({ files: [{ name: 'a.dxil', content }], args: [] });
  return [
    content.length,
    trace.status,
    trace.output,
    trace.rootSignatures,
    trace.bindings,
    trace.flags,
  ];
}

async function resultOf(engine: API.Engine, request: API.CompileRequest) {
  const run = await engine.compile(request, { lines: false }).catch((error: Error) => error);
  if (run instanceof Error) return { refusal: run.message };
  const { status, steps, bindings, cbuffers, flags } = run.trace;
  const texts = steps.map(({ id, changed }, index) => [
    id,
    changed && withoutBitcode(run.ir(index)),
  ]);
  const container = run.container && (await readBack(engine, run.container));
  const bytes = run.container && Buffer.from(run.container).toString('base64');
  return { status, texts, bindings, cbuffers, flags, container, bytes };
}

let [containers, identical, different] = [0, 0, 0];
for (const { path, args } of inputs) {
  const files = [{ name: basename(path), content: await readFile(path) }];
  // A test's own RUN line seldom goes as far as a container.
  const passes = path.endsWith('.ll') ? 'backend' : 'default<O3>,backend';
  const request = { files, args: args.length > 0 ? args : [`--passes=${passes}`], timeLimit: 600 };
  const [before, after] = await Promise.all(engines.map((engine) => resultOf(engine, request)));
  const fields = Object.keys({ ...before, ...after }).filter(
    (field) => field !== 'bytes' && JSON.stringify(before[field]) !== JSON.stringify(after[field]),
  );
  if (after.container) containers++;
  if (after.container && before.bytes === after.bytes) identical++;
  if (fields.length > 0) different++;
  if (fields.length > 0) console.log(`${path}: ${fields.join(', ')}`);
}
console.log(`${inputs.length} inputs, ${different} that differ`);
console.log(`${containers} containers, ${identical} with the same bytes`);
for (const engine of engines) engine.close();
process.exitCode = different > 0 ? 1 : 0;
