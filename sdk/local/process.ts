// Runs a program without a shell, in a new folder, and ends it together with its children.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { limits } from '../../wasm-bindings/limits.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { SourceFile } from '../core/request.ts';

const endings = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanUps = new Set<() => void>();

function cleanUpAll(): void {
  for (const cleanUp of [...cleanUps].reverse()) cleanUp();
}

/** A program has a process group of its own, which a terminal's Ctrl+C does not reach. */
function onEnding(signal: NodeJS.Signals): void {
  // Whoever else listens has cancelled the work, or will exit.
  if (process.listenerCount(signal) > 1) return;
  cleanUpAll();
  process.kill(process.pid, signal);
}

/** Returns a function that does the clean-up, which is also done if this process ends first. */
function beforeExit(work: () => void): () => void {
  const listen = (method: 'prependListener' | 'off'): void => {
    const events: NodeJS.EventEmitter = process;
    events[method]('exit', cleanUpAll);
    for (const signal of endings) events[method](signal, onEnding);
  };
  const cleanUp = (): void => {
    if (!cleanUps.delete(cleanUp)) return;
    if (cleanUps.size === 0) listen('off');
    work();
  };
  if (cleanUps.add(cleanUp).size === 1) listen('prependListener');
  return cleanUp;
}

/** The names of the files must lie within the folder. It is removed afterwards. */
export async function inNewFolder<Value>(
  files: SourceFile[],
  work: (folder: string) => Promise<Value>,
): Promise<Value> {
  const folder = mkdtempSync(join(tmpdir(), 'dxstep-run-'));
  const remove = beforeExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  try {
    for (const { name, content } of files) {
      const path = join(folder, name);
      await mkdir(dirname(path), { recursive: true })
        .then(() => writeFile(path, content))
        .catch((error: NodeJS.ErrnoException) => {
          throw new CommandError('error', `cannot write the file ${name}: ${error.code}`);
        });
    }
    return await work(folder);
  } finally {
    remove();
  }
}

export interface ProgramOptions {
  folder: string;
  seconds: number;
  signal?: AbortSignal;
  stdin?: Uint8Array;
  /** Takes standard error as it comes, and may return a limit that is exceeded. Without it, that is kept. */
  onStderr?: (chunk: Buffer) => Promise<string | undefined>;
}

export interface Ended {
  /** The exit status, or the signal that it died of. */
  exit: number | NodeJS.Signals;
  /** The limit at which it was ended: `outOfTime`, or a message. */
  limit?: string;
  stdout: Buffer;
  stderr: Buffer;
}

export const outOfTime = 'time';

export function outputLimit(bytes: number): string {
  return `output limit of ${bytes / 2 ** 20} MB exceeded`;
}

/** Rejects with a CommandError if the program cannot be started, and on aborting. */
export async function runProgram(
  path: string,
  args: string[],
  { folder, seconds, signal, stdin, onStderr }: ProgramOptions,
): Promise<Ended> {
  signal?.throwIfAborted();
  const env = { ...process.env, TMPDIR: folder };
  const hasGroups = process.platform !== 'win32';
  let child;
  try {
    child = spawn(path, args, { cwd: folder, env, detached: hasGroups });
    await once(child, 'spawn');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new CommandError('error', `cannot run ${path}: ${code ?? message}`);
  }
  const { pid = NaN, stdout: out, stderr: err } = child;
  const kill = beforeExit(() => {
    try {
      process.kill(hasGroups ? -pid : pid, 'SIGKILL');
    } catch {
      // All of them have ended by themselves.
    }
  });
  let [limit, isStopped] = [undefined as string | undefined, false];
  const stop = (why?: string): void => {
    [limit, isStopped] = [limit ?? why, true];
    kill();
    // A child that has left the group may still hold the pipes.
    for (const stream of [out, err]) stream.destroy();
  };
  const onAbort = (): void => stop();
  const timer = setTimeout(stop, Math.min(seconds * 1000, 2 ** 31 - 1), outOfTime);
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) stop();
  const exited = once(child, 'exit').finally(kill) as Promise<[number | null, NodeJS.Signals]>;
  child.stdin.on('error', () => undefined).end(stdin);

  const read = async (stream: AsyncIterable<Buffer>, take?: typeof onStderr): Promise<Buffer> => {
    const [chunks, most] = [[] as Buffer[], take ? limits.dumpBytes : limits.keptBytes];
    let size = 0;
    try {
      for await (const chunk of stream) {
        const exceeded = (size += chunk.length) > most ? outputLimit(most) : await take?.(chunk);
        if (exceeded) stop(exceeded);
        else if (!take) chunks.push(chunk);
      }
    } catch (error) {
      if (!isStopped) throw error;
    }
    return Buffer.concat(chunks);
  };
  try {
    const [stdout, stderr, [status, death]] = await Promise.all([
      read(out),
      read(err, onStderr),
      exited,
    ]);
    signal?.throwIfAborted();
    return { exit: status ?? death, limit, stdout, stderr };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
    stop();
  }
}
