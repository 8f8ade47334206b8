// Runs clang-tidy over the C++, with the build's own commands.

import { exec, execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { jobs } from '../toolchain/build.ts';
import { capture, SetupError, withHugePages } from '../toolchain/process.ts';
import { getTools } from '../toolchain/tools.ts';
import { configure } from './build.ts';
import { root } from './root.ts';

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
}

async function inParallel<T>(items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const waiting = items.values();
  const worker = async (): Promise<void> => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: jobs }, worker));
}

/** A precompiled header serves only the Clang that made it, so `compiler` makes its own. */
async function adaptCommands(compiler: string, folder: string): Promise<CompileCommand[]> {
  await configure('wasm');
  const built = await readFile(join(root, 'build/wasm/compile_commands.json'), 'utf8');
  const flags = (await capture('em++', ['--cflags'], { env: await getTools() })).trim();
  const commands = (JSON.parse(built) as CompileCommand[]).map((entry) => ({
    ...entry,
    command: entry.command
      .replace(/^("[^"]*"|\S+)/, () => `${compiler} ${flags}`)
      .replaceAll('.hxx.pch', '.hxx.tidy.pch'),
  }));
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'compile_commands.json'), JSON.stringify(commands));
  await inParallel(
    commands.filter(({ file }) => file.includes('cmake_pch')),
    // Some checks walk all of a precompiled header, and none reports on LLVM's own functions.
    ({ command, directory }) =>
      promisify(exec)(`${command} -Xclang -skip-function-bodies`, { cwd: directory }),
  );
  return commands;
}

/** What to run clang-tidy on: the batches, and those of `files` that are in none. */
async function findUnits(commands: CompileCommand[], files: string[]): Promise<string[]> {
  const batches = commands.map(({ file }) => file).filter((file) => file.includes('/Unity/'));
  const included = (await Promise.all(batches.map((file) => readFile(file, 'utf8')))).join('');
  return [...batches, ...files.filter((file) => !included.includes(`/${file}"`))];
}

export async function tidy(program: string, compiler: string, files: string[]): Promise<void> {
  const folder = join(root, 'build/tidy');
  const units = await findUnits(await adaptCommands(compiler, folder), files);
  const failed: string[] = [];
  await inParallel(units, (file) =>
    promisify(execFile)(program, ['--quiet', '-p', folder, file], {
      cwd: root,
      env: withHugePages(),
    }).catch(({ stdout }: { stdout: string }) => {
      console.log(stdout);
      failed.push(file);
    }),
  );
  if (failed.length > 0) throw new SetupError(`clang-tidy has findings in ${failed.join(', ')}.`);
}
