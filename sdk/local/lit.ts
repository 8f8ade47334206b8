// The tools of a build folder, for a lit test's RUN lines in place of the engine's.

import { existsSync, statSync } from 'node:fs';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { LimitExceeded, Unsupported } from '../lit/errors.ts';
import { isWithin } from '../lit/folder.ts';
import type { Exit, Process, Tool } from '../lit/process.ts';
import { outputFolder } from '../lit/substitute.ts';
import { compilers } from '../lit/tools.ts';
import { inNewFolder, runProgram } from './process.ts';

/** By the name in a RUN line: the program, and the arguments that lit puts first. FileCheck stays the engine's. */
const programs: Record<string, [string, ...string[]]> = {
  clang_cc1: ['clang', '-cc1', '-nostdsysteminc'],
  clang_dxc: ['clang', '--driver-mode=dxc'],
  'clang-dxc': ['clang', '--driver-mode=dxc'],
  ...Object.fromEntries(
    [
      'clang',
      'opt',
      'llc',
      'llvm-as',
      'llvm-dis',
      'llvm-objcopy',
      'llvm-cxxfilt',
      'obj2yaml',
      'yaml2obj',
      'dxil-dis',
    ].map((name) => [name, [name]]),
  ),
};

/** The test's temporary files are in memory, and lie in the new folder while the tool runs. */
async function runTool(
  path: string,
  leading: string[],
  { args, stdin, session, write }: Process,
): Promise<Exit> {
  const { files, signal } = session;
  const temporaries = files.all().filter(({ name }) => isWithin(name, outputFolder));
  return inNewFolder(temporaries, async (folder) => {
    const output = join(folder, outputFolder);
    await mkdir(output, { recursive: true });
    const place = (word: string): string => {
      if (word.includes(outputFolder)) return word.replaceAll(outputFolder, output);
      const [, option = '', name = ''] = /^(-I|-[^=]*=)?(.*)$/s.exec(word) ?? [];
      return /^\.$|\//.test(name) && existsSync(name) ? option + resolve(name) : word;
    };
    const seconds = session.timeLeft();
    const ended = await runProgram(path, [...leading, ...args.map(place)], {
      folder,
      seconds,
      signal,
      stdin,
    });
    if (ended.limit) {
      session.timeLeft();
      throw new LimitExceeded(ended.limit);
    }
    write('stdout', ended.stdout);
    write('stderr', ended.stderr);
    for (const entry of await readdir(output, { recursive: true, withFileTypes: true })) {
      const file = join(entry.parentPath, entry.name);
      if (entry.isFile())
        files.set(`${outputFolder}/${relative(output, file)}`, await readFile(file));
    }
    return typeof ended.exit === 'number' ? ended.exit : 'crash';
  });
}

/**
 * For `LitOptions.tools`. A compiler that the folder or its `bin` lacks is unsupported, so that no line passes
 * for the wrong build. The RUN lines are not checked: give it only tests that you would give to lit.
 */
export function buildTools(folder: string): Record<string, Tool> {
  const pathOf = (name: string): string | undefined =>
    [resolve(folder, 'bin', name), resolve(folder, name)].find(
      (path) => existsSync(path) && statSync(path).isFile(),
    );
  if (!['clang', 'opt', 'llc'].some(pathOf))
    throw new CommandError('error', `there is no clang, opt or llc in ${folder} or its bin`);
  return Object.fromEntries(
    Object.entries(programs).flatMap(([name, [program, ...leading]]): [string, Tool][] => {
      const path = pathOf(program);
      if (path) return [[name, (process): Promise<Exit> => runTool(path, leading, process)]];
      const lack = (): never => {
        throw new Unsupported(`${program}, which is not in ${folder}`);
      };
      return name in compilers ? [[name, lack]] : [];
    }),
  );
}
