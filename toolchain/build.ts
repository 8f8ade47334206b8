// Builds LLVM, for wasm or for this machine. The build trees are kept, so that an interrupted build resumes, and a
// changed recipe compiles only what it changes.

import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { writeBatches, type Unit } from './batches.ts';
import { cacheDirectory, recipe, recipeFile } from './cache.ts';
import { announce, requireProgram, withHugePages } from './process.ts';
import { runStage } from './progress.ts';

export interface BuildTree {
  source: string;
  build: string;
  /** Relative to `build`. */
  objects: string[];
}

// Some of Clang's files take over a gigabyte to compile.
export const jobs = Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / 1.5e9)));

const log = join(cacheDirectory, 'build.log');
const manifest = 'batches.ninja';

/** Configures `build` afresh, unless it was last configured with the same `command`. */
async function configure(command: string[], build: string, env: NodeJS.ProcessEnv): Promise<void> {
  const stamp = join(build, 'dxstep-command.txt');
  const wanted = command.join('\n');
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === wanted) return;
  await rm(stamp, { force: true });
  const [program = '', ...args] = command;
  await runStage(program, [...args, '--fresh', '-G', 'Ninja', '-B', build], { env, log });
  await writeFile(stamp, wanted);
}

function definitions(options: Record<string, string>): string[] {
  return Object.entries({ ...recipe.options, ...options }).map(
    ([name, value]) => `-D${name}=${value}`,
  );
}

/** A build tree outlives the checkout, so it refers to a copy of the file. */
async function keepOverrides(): Promise<string> {
  const text = await readFile(recipeFile('overrides.cmake'));
  const hash = createHash('sha256').update(text).digest('hex').slice(0, 12);
  const copy = join(cacheDirectory, `overrides-${hash}.cmake`);
  if (!existsSync(copy)) await writeFile(copy, text);
  return copy;
}

const tableGenFiles = { lists: ['tablegen.txt'], batched: ['tablegen-batched.txt'] };

/** TableGen runs during the build, so it is built for this machine. */
async function buildTableGen(source: string, build: string, env: NodeJS.ProcessEnv): Promise<void> {
  const tools = ['llvm-tblgen', 'clang-tblgen'];
  if (existsSync(join(build, 'dxstep-done.txt'))) return;
  // The machine's own compilers, not those that come with Emscripten.
  const options = {
    ...recipe.hostOptions,
    CMAKE_EXPORT_COMPILE_COMMANDS: 'ON',
    CMAKE_C_COMPILER: process.env.CC ?? requireProgram(['cc', 'gcc', 'clang'], 'to build TableGen'),
    CMAKE_CXX_COMPILER:
      process.env.CXX ?? requireProgram(['c++', 'g++', 'clang++'], 'to build TableGen'),
  };
  await configure(['cmake', '-S', join(source, 'llvm'), ...definitions(options)], build, env);
  await writeBatches(build, manifest, await selectUnits(source, build, tableGenFiles));
  const ninja = requireProgram(['ninja'], 'to build LLVM', env);
  await runStage(ninja, ['-C', build, '-f', manifest, `-j${jobs}`, ...tools], {
    title: 'Stage 1 of 2, TableGen',
    rest: 8,
    log,
    env: withHugePages(),
  });
  await writeFile(join(build, 'dxstep-done.txt'), '');
}

// A file takes as long as its size says, and its headers as long as this many bytes more.
const costOfHeaders = 25_000;

function costOf(units: Unit[]): number {
  // A generated source does not exist yet.
  const sizes = units.map(({ file }) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  return sizes.reduce((sum, size) => sum + size, costOfHeaders);
}

/** Whether `lists`, in the format of objects.txt, name a path. */
async function readLists(lists: string[]): Promise<(path: string) => boolean> {
  const rules = (await Promise.all(lists.map((list) => readFile(recipeFile(list), 'utf8'))))
    .flatMap((text) => text.split(/\r?\n/))
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => ({
      keep: !line.startsWith('!'),
      pattern: new RegExp(`^${line.replace(/^!/, '')}`),
    }));
  return (path) => rules.findLast(({ pattern }) => pattern.test(path))?.keep ?? false;
}

async function selectUnits(
  source: string,
  build: string,
  machine: Pick<Machine, 'lists' | 'batched'>,
): Promise<Unit[]> {
  const isKept = await readLists(machine.lists);
  const mayShare = await readLists(machine.batched);
  const commands = JSON.parse(await readFile(join(build, 'compile_commands.json'), 'utf8')) as {
    file: string;
    output: string;
  }[];
  return commands.flatMap(({ file, output }) => {
    const path = relative(source, file);
    const object = relative(build, resolve(build, output));
    const isOtherTool = path.startsWith('llvm/tools/') && !object.includes('dxstepTools');
    return isKept(path) && !isOtherTool ? [{ file, object, apart: !mayShare(path) }] : [];
  });
}

/** What a build of LLVM is for. */
export interface Machine {
  name: string;
  title: string;
  cmake: string[];
  options: Record<string, string>;
  /** Files in the format of objects.txt. */
  lists: string[];
  /** The same, of the sources that may be compiled in batches. */
  batched: string[];
}

export const wasm: Machine = {
  name: 'wasm',
  title: 'WebAssembly',
  cmake: ['emcmake', 'cmake'],
  options: {},
  lists: ['objects.txt'],
  batched: ['batched.txt'],
};

export async function buildLLVM(
  source: string,
  machine: Machine,
  env: NodeJS.ProcessEnv,
): Promise<BuildTree> {
  const host = join(cacheDirectory, `host-${recipe.version}`);
  const tableGen = join(host, 'bin');
  const build = join(cacheDirectory, `${machine.name}-${recipe.version}`);
  const options = definitions({
    ...recipe.wasmOptions,
    ...machine.options,
    CMAKE_EXPORT_COMPILE_COMMANDS: 'ON',
    CMAKE_PROJECT_LLVM_INCLUDE: await keepOverrides(),
    LLVM_NATIVE_TOOL_DIR: tableGen,
    LLVM_TABLEGEN: join(tableGen, 'llvm-tblgen'),
    CLANG_TABLEGEN: join(tableGen, 'clang-tblgen'),
  });
  announce(`Building LLVM for ${machine.title}, once; the log is ${log}`);
  await rm(log, { force: true });
  // Configuring keeps only one core busy.
  await Promise.all([
    buildTableGen(source, host, env),
    configure([...machine.cmake, '-S', join(source, 'llvm'), ...options], build, env),
  ]);
  const batches = await writeBatches(build, manifest, await selectUnits(source, build, machine));
  const costs = new Map([...batches].map(([object, units]) => [object, costOf(units)]));
  const objects = [...costs.keys()];
  const ninja = ['-C', build, '-f', manifest, `-j${jobs}`];
  // Some files include what analysis_gen makes, and LLVM's rules do not say so.
  await runStage('ninja', [...ninja, 'analysis_gen', 'hlsl-resource-headers'], { env, log });
  await runStage('ninja', [...ninja, ...objects], {
    title: 'Stage 2 of 2, LLVM and Clang',
    rest: 0.2,
    costs,
    log,
    env: withHugePages(env),
  });
  return { source, build, objects };
}
