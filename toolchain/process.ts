// Runs the programs of the build.

import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';

/** A step cannot be done. The message says what is missing. */
export class SetupError extends Error {}

export interface RunOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** An environment in which glibc uses huge pages, which saves Clang a sixth of its time. */
export function withHugePages(env = process.env): NodeJS.ProcessEnv {
  return { GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1', ...env };
}

/** Progress goes to standard error, since npm reads the output of some scripts. */
export function announce(step: string): void {
  console.error(`\n== ${step}`);
}

/** The first of `names` that is on the PATH. */
export function findProgram(names: string[], env = process.env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function requireProgram(names: string[], purpose: string, env = process.env): string {
  const found = findProgram(names, env);
  if (found) return found;
  throw new SetupError(`${names.join(' or ')} is needed ${purpose}, and is not on the PATH.`);
}

/** The exit status of `child`, which runs `program`. */
export async function endOf(child: ChildProcess, program: string): Promise<number | null> {
  const [status] = (await once(child, 'close').catch((error: Error) => {
    throw new SetupError(`${program} could not be started: ${error.message}`);
  })) as [number | null];
  return status;
}

async function execute(
  program: string,
  args: string[],
  options: RunOptions,
  output: 'pipe' | 1 | 2,
): Promise<string> {
  const child = spawn(program, args, { ...options, stdio: ['ignore', output, 2] });
  const [printed, status] = await Promise.all([
    child.stdout ? text(child.stdout) : '',
    endOf(child, program),
  ]);
  if (status !== 0) throw new SetupError(`${basename(program)} failed; its messages are above.`);
  return printed;
}

export async function run(
  program: string,
  args: string[],
  options: RunOptions = {},
): Promise<void> {
  await execute(program, args, options, 2);
}

/** For a program whose output is the result, and not progress. */
export async function runAloud(
  program: string,
  args: string[],
  options: RunOptions = {},
): Promise<void> {
  await execute(program, args, options, 1);
}

export function capture(
  program: string,
  args: string[],
  options: RunOptions = {},
): Promise<string> {
  return execute(program, args, options, 'pipe');
}

/** Tries each route in turn. If none works, the error tells why each failed. */
export async function firstThatWorks<T>(
  goal: string,
  routes: Record<string, () => Promise<T>>,
): Promise<T> {
  const reasons: string[] = [];
  for (const [name, route] of Object.entries(routes)) {
    try {
      return await route();
    } catch (error) {
      reasons.push(`  - ${name}: ${(error as Error).message}`);
    }
  }
  throw new SetupError([`Could not get ${goal}. What was tried:`, ...reasons].join('\n'));
}
