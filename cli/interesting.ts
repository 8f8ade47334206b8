// The user's own test of a candidate, called as llvm-reduce calls it.

import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { limits, type CompileRequest, type ReduceOptions } from '../sdk/node.ts';
import { UsageError } from './invocation.ts';

/** The program gets `args` and then a file's path, with no shell between, and exits with 0 to keep that file. */
export function testBy(
  program: string,
  args: string[],
  input: CompileRequest,
): ReduceOptions['test'] {
  if (program === '') throw new UsageError('--test takes a program');
  const command = existsSync(program) ? resolve(program) : program;
  const accepts = (path: string, seconds: number, signal?: AbortSignal): Promise<boolean> =>
    new Promise((settle, reject) => {
      const timeout = Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1);
      spawn(command, [...args, path], { stdio: 'ignore', timeout, killSignal: 'SIGKILL', signal })
        .on('error', (error) =>
          reject(
            signal?.aborted ? error : new UsageError(`cannot run ${program}: ${error.message}`),
          ),
        )
        .on('close', (status) => settle(status === 0));
    });

  return async (
    { files: [file = { name: '', content: '' }], timeLimit = limits.seconds },
    signal,
  ) => {
    // Where it lies, the input finds the files that it includes.
    if (input.disk && file === input.files[0] && existsSync(file.name))
      return accepts(resolve(file.name), timeLimit, signal);
    const folder = await mkdtemp(join(tmpdir(), 'dxstep-reduce-'));
    try {
      const path = join(folder, basename(file.name).replace(/^\.*$|[^\w.-]/g, '_'));
      await writeFile(path, file.content);
      return await accepts(path, timeLimit, signal);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}
