// Holds the first rule against a real binary: a native clang-dxc must end with the IR of --stock.
// It takes LLVM's HLSL tests, the examples, and the shaders below each folder of $DXSTEP_CORPUS.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildNative } from '../../scripts/native.ts';
import { LocalCompiler, unlessRefused, withCompiler, type Run } from '../../sdk/node.ts';
import { engine, llvmTests, root } from '../api/support.ts';
import { outsideShaders, shadersIn } from './support/engines.ts';

async function nativeCompiler(): Promise<LocalCompiler> {
  if (process.env.DXSTEP_COMPILER) return new LocalCompiler(process.env.DXSTEP_COMPILER);
  const programs = await buildNative('native', ['clang-dxc']);
  return new LocalCompiler(join(programs, 'clang-dxc'));
}

const native = withCompiler(engine, await nativeCompiler());
const groups = {
  "LLVM's tests": shadersIn(join(llvmTests, 'clang/test/CodeGenHLSL')),
  examples: shadersIn(join(root, 'examples')),
  DXSTEP_CORPUS: outsideShaders(),
};

/**
 * LLVM dumps nothing after its writer of the container, so it is the container that is read. The built-in
 * run ends at an error after which Clang may go on to crash, so all failures count alike.
 */
async function resultOf({ trace: { status, output }, container }: Run): Promise<string> {
  if (status !== 'ok') return 'fails';
  const files = container && [{ name: 'a.dxil', content: container }];
  const opened = files && (await engine.compile({ files }, { quiet: true })).trace.output;
  // These name the file or the build.
  return (opened || output).replace(
    /^(?:; ModuleID|source_filename) = .*\n|clang version [^"]*|_GLOBAL__sub_I_[\w.]*/gm,
    '',
  );
}

const rows: Record<string, Record<string, number>> = {};
for (const [group, names] of Object.entries(groups)) {
  const counts = (rows[group] = { same: 0, 'fail alike': 0, differ: 0, refused: 0 });
  for (const name of names) {
    const request = {
      files: [{ name, content: readFileSync(name) }],
      args: ['--stock'],
      disk: true,
    };
    const ours = await unlessRefused(engine.compile(request, { quiet: true }));
    const theirs = ours && (await unlessRefused(native.compile(request, { quiet: true })));
    if (!ours || !theirs) counts.refused++;
    else if ((await resultOf(ours)) === (await resultOf(theirs)))
      counts[ours.trace.status === 'ok' ? 'same' : 'fail alike']++;
    else {
      counts.differ++;
      console.log(`${name}: --stock is ${ours.trace.status}, and clang-dxc ${theirs.trace.status}`);
    }
  }
}
console.table(rows);
process.exitCode = Object.values(rows).some(({ differ }) => differ > 0) ? 1 : 0;
