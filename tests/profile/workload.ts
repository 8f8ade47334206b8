// What the page asks of the engine when someone edits a shader and steps through it.

import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import examples from '../../examples/index.json' with { type: 'json' };
import { root } from '../../scripts/root.ts';
import * as sdk from '../../sdk/index.ts';
import { llvmDirectory } from '../../toolchain/cache.ts';
import { projects } from '../bench/support/engines.ts';
import { generate } from '../hunt/generate.ts';

async function read(path: string): Promise<{ name: string; content: string }> {
  return { name: basename(path), content: await readFile(path, 'utf8') };
}

async function ownRequests(): Promise<sdk.CompileRequest[]> {
  const all = [
    ...examples.map(({ file, args }) => ({ paths: [`examples/${file}`], args })),
    { paths: ['tests/profile/habits.hlsl', 'tests/profile/habits.hlsli'], args: [] },
  ];
  return Promise.all(
    all.map(async ({ paths, args }) => ({
      files: await Promise.all(paths.map((path) => read(join(root, path)))),
      args,
    })),
  );
}

async function testRequests(suite: string, args: string[]): Promise<sdk.CompileRequest[]> {
  const folder = join(llvmDirectory(), 'tests', suite);
  const names = (await readdir(folder, { recursive: true })).sort();
  const tests = names.filter((name) => /\.(hlsl|ll)$/.test(name));
  // A test's own options would have Clang parse its headers anew.
  return (await Promise.all(tests.map((name) => read(join(folder, name))))).map(
    ({ name, content }) => ({ files: [{ name, content: content.replaceAll('RUN:', '') }], args }),
  );
}

async function lookAt(run: sdk.Run): Promise<void> {
  const last = run.trace.steps.length - 1;
  await Promise.allSettled([
    sdk.explainRun(run),
    sdk.changedTables(run).next(),
    sdk.libraryOf(run),
    sdk.cppHeader(run),
    ...[0, last].flatMap((step) => [
      run.tables(step),
      sdk.outline(run, step),
      sdk.sourceMap(run, step),
      sdk.explainOperands(run, step),
      sdk.plainEdits(run, [step - 1, step]),
    ]),
  ]);
}

/** The tests stand for the shaders that people bring, and for their slips. */
export async function exercise(engine: sdk.Engine): Promise<void> {
  for (const request of await ownRequests()) await lookAt(await engine.compile(request));
  // With the same options, Clang's headers are parsed only once.
  const library = ['-T', 'lib_6_6', '-enable-16bit-types'];
  const suites = [
    Object.values(projects).map((project) => project(1)),
    Array.from({ length: 25 }, (_, seed) => generate(seed)),
    await testRequests('clang/test/CodeGenHLSL', library),
    await testRequests('clang/test/SemaHLSL', library),
    await testRequests('clang/test/ParserHLSL', library),
    await testRequests('llvm/test/CodeGen/DirectX', ['--passes=backend']),
  ];
  for (const request of suites.flat())
    await sdk.unlessRefused(engine.compile(request, { lines: false }));
}
