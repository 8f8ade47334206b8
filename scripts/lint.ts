// Runs the formatters, the linters and the type checker over all the code.

import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { jobs } from '../native/toolchain/build.ts';
import {
  announce,
  capture,
  findProgram,
  requireProgram,
  runAloud,
  SetupError,
} from '../native/toolchain/process.ts';
import { getTools } from '../native/toolchain/tools.ts';
import { installWithApt } from './apt.ts';
import { packageProgram, root } from './root.ts';

// Other versions format differently.
const clangVersion = 22;
const options = { cwd: root };

async function clangTool(name: string): Promise<string> {
  const program = `${name}-${clangVersion}`;
  if (!findProgram([program])) {
    await installWithApt([program]).catch((error: Error) => {
      throw new SetupError(
        `${program} is not on the PATH, and could not be installed: ${error.message}`,
      );
    });
  }
  return requireProgram([program], 'to check the C++');
}

async function cppFiles(): Promise<string[]> {
  const listed = await capture(
    'git',
    ['ls-files', '-co', '--exclude-standard', '*.cpp', '*.h'],
    options,
  );
  return listed.trim().split('\n');
}

/** The build's commands, as a Clang other than Emscripten's can take them. Returns their folder. */
async function writeCommands(): Promise<string> {
  const flags = (await capture('em++', ['--cflags'], { env: await getTools() })).trim();
  const built = await readFile(join(root, 'build/wasm/compile_commands.json'), 'utf8').catch(() => {
    throw new SetupError('Run `npm run build` first.');
  });
  const commands = (JSON.parse(built) as { command: string }[]).map((entry) => ({
    ...entry,
    command: entry.command
      .replace(/^\S+/, `clang++ ${flags}`)
      .replace(/-Xclang -include(-pch)? -Xclang \S+/g, ''),
  }));
  const folder = join(root, 'build/tidy');
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'compile_commands.json'), JSON.stringify(commands));
  return folder;
}

async function tidy(files: string[]): Promise<void> {
  const program = await clangTool('clang-tidy');
  const folder = await writeCommands();
  const failed: string[] = [];
  const waiting = files.values();
  const work = async (): Promise<void> => {
    for (const file of waiting) {
      await promisify(execFile)(program, ['--quiet', '-p', folder, file], options).catch(
        ({ stdout }: { stdout: string }) => {
          console.log(stdout);
          failed.push(file);
        },
      );
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  if (failed.length > 0) throw new SetupError(`clang-tidy has findings in ${failed.join(', ')}.`);
}

export async function format(): Promise<void> {
  await runAloud(await clangTool('clang-format'), ['-i', ...(await cppFiles())], options);
  await runAloud(packageProgram('prettier'), ['--write', '--log-level=warn', '.'], options);
}

export async function lint(): Promise<void> {
  const files = await cppFiles();
  announce('clang-format');
  await runAloud(await clangTool('clang-format'), ['--dry-run', '-Werror', ...files], options);
  announce('Prettier');
  await runAloud(packageProgram('prettier'), ['--check', '.'], options);
  announce('ESLint');
  await runAloud(packageProgram('eslint'), ['--max-warnings=0', '.'], options);
  announce('tsc');
  await runAloud(packageProgram('tsc'), ['--strict'], options);
  announce('clang-tidy (several minutes)');
  await tidy(files.filter((file) => file.endsWith('.cpp')));
}
