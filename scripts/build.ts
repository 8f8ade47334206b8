// Builds the engine into engine/, the API and the CLI into lib/, and the site into dist/.

import { chmod, readFile, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { jobs } from '../toolchain/build.ts';
import { getLLVM } from '../toolchain/llvm.ts';
import { announce, run, SetupError, withHugePages } from '../toolchain/process.ts';
import { getTools } from '../toolchain/tools.ts';
import { writeGroups } from './batches.ts';
import { bundle } from './bundle.ts';
import { writeLicenses } from './licenses.ts';
import { recordOpening } from './opening.ts';
import { packageProgram, root } from './root.ts';
import { keepEngineWhole, splitEngine } from './split/index.ts';

/** Of CMakePresets.json. */
export type Preset = 'wasm' | 'release';

async function runTool(program: string, args: string[]): Promise<void> {
  const env = await getTools();
  // Emscripten calls tsc to write the engine's types.
  const PATH = [env.PATH, packageProgram('')].join(delimiter);
  await run(program, args, { cwd: root, env: withHugePages({ ...env, PATH }) });
}

export async function configure(preset: Preset): Promise<void> {
  const llvm = await getLLVM();
  await writeGroups(join(root, 'build/wasm'));
  await runTool('emcmake', [
    'cmake',
    '--preset',
    preset,
    `-DDXSTEP_LLVM=${llvm}`,
    '--log-level=WARNING',
  ]);
}

export function buildTarget(target: string): Promise<void> {
  return runTool('cmake', ['--build', 'build/wasm', '--target', target, '-j', String(jobs)]);
}

/** The link turns missing functions into stubs. That is meant for LLVM's, not for ours. */
async function checkImports(): Promise<void> {
  const loader = await readFile(join(root, 'engine/dxstep.mjs'), 'utf8');
  const missing = loader.match(/(?<=missing function: )_ZNK?6dxstep\w+/g);
  if (missing) throw new SetupError(`Declared and never defined: ${missing.join(', ')}`);
}

export async function build(preset: Preset): Promise<void> {
  await configure(preset);
  announce(
    `Building the engine${preset === 'release' ? ' (the link alone takes several minutes)' : ''}`,
  );
  await buildTarget('dxstep');
  await checkImports();
  if (preset === 'release') announce('Splitting the engine (several minutes more)');
  await (preset === 'release' ? splitEngine() : keepEngineWhole());

  announce('Building the API, the CLI and the site');
  await rm(join(root, 'lib'), { recursive: true, force: true });
  await bundle();
  await chmod(join(root, 'lib/cli.js'), 0o755);
  await run(packageProgram('tsc'), ['-p', 'sdk'], { cwd: root });
  await recordOpening();
  await run(packageProgram('vite'), ['build', '--mode', preset, '--logLevel', 'warn'], {
    cwd: root,
  });
  await writeLicenses(join(root, 'dist/licenses.txt'));
}
