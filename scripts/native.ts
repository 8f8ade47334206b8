// Builds for this machine: native/ with its unit tests, and the benchmark's baseline.

import { join } from 'node:path';
import { jobs } from '../toolchain/build.ts';
import { getNativeLLVM } from '../toolchain/native.ts';
import { run, runAloud } from '../toolchain/process.ts';
import { getTools } from '../toolchain/tools.ts';
import { clangTool } from './clang.ts';
import { root } from './root.ts';

/** Of CMakePresets.json. */
type Preset = 'native' | 'sanitize';

/** Returns the folder of the programs. */
export async function buildNative(preset: Preset, targets: string[]): Promise<string> {
  const clang = await clangTool('clang');
  await clangTool('lld');
  const llvm = await getNativeLLVM(clang);
  const options = { cwd: root, env: await getTools() };
  const settings = [`-DDXSTEP_LLVM=${llvm}`, `-DCMAKE_CXX_COMPILER=${await clangTool('clang++')}`];
  await run('cmake', ['--preset', preset, ...settings, '--log-level=WARNING'], options);
  await run('cmake', ['--build', `build/${preset}`, `-j${jobs}`, '--target', ...targets], options);
  return join(root, 'build', preset, 'bin');
}

export async function testNative(preset: Preset): Promise<void> {
  const programs = await buildNative(preset, ['unit-tests', 'dxstep-command', 'clang-dxc']);
  // Commands leak on purpose, and LLVM's allocators are poisoned only in the half that is instrumented.
  const ASAN_OPTIONS = 'detect_leaks=0:allow_user_poisoning=0';
  await runAloud(join(programs, 'unit-tests'), ['--gtest_brief=1'], {
    env: { ASAN_OPTIONS, ...process.env },
  });
}
