// The tasks behind the npm scripts.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { packLLVM } from '../toolchain/llvm.ts';
import { announce, runAloud, SetupError } from '../toolchain/process.ts';
import { getBrowsers } from './browsers.ts';
import { build, buildTarget } from './build.ts';
import { clangTool } from './clang.ts';
import { format, lint } from './lint.ts';
import { testNative } from './native.ts';
import { packageProgram, root } from './root.ts';

const node = process.execPath;
const options = { cwd: root };

async function test(): Promise<void> {
  await getBrowsers();
  // No test may meet it half installed. Those that need it say so if it is missing.
  await clangTool('clang').catch(() => undefined);
  await build('wasm');
  announce('C++ tests');
  await buildTarget('unit-tests');
  await runAloud(node, ['build/wasm/tests/unit/unit-tests.cjs', '--gtest_brief=1'], options);
  announce('API and CLI tests');
  await runAloud(packageProgram('vitest'), ['run'], options);
  announce('Browser tests');
  await runAloud(packageProgram('playwright'), ['test'], options);
}

async function bench(names: string[]): Promise<void> {
  const all = (await readdir(join(root, 'tests/bench'))).flatMap(
    (file) => /^.*(?=\.ts$)/.exec(file) ?? [],
  );
  const unknown = names.find((name) => !all.includes(name));
  if (unknown)
    throw new SetupError(`There is no benchmark ${unknown}; there are ${all.join(', ')}.`);
  for (const name of names.length > 0 ? names : all) {
    announce(`Benchmark: ${name}`);
    await runAloud(packageProgram('tsx'), [`tests/bench/${name}.ts`], options);
  }
}

const tasks: Record<string, (args: string[]) => Promise<void>> = {
  build: () => build('wasm'),
  release: () => build('release'),
  async start(args) {
    await build('wasm');
    await runAloud(node, ['lib/cli.js', 'serve', ...args], options);
  },
  test,
  native: () => testNative('native'),
  sanitize: () => testNative('sanitize'),
  bench,
  async hunt(args) {
    await build('wasm');
    await runAloud(packageProgram('tsx'), ['tests/hunt/main.ts', ...args], options);
  },
  lint,
  format,
  async pictures() {
    await getBrowsers();
    await build('wasm');
    await runAloud(packageProgram('tsx'), ['scripts/pictures.ts'], options);
  },
  async 'pack-llvm'([path]) {
    console.log(await packLLVM(path));
  },
};

/** Returns the exit status. */
export async function runTask([name = '', ...args]: string[]): Promise<number> {
  try {
    const task = tasks[name];
    if (!task) throw new SetupError(`There is no task "${name}".`);
    await task(args);
    return 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    return 1;
  }
}
