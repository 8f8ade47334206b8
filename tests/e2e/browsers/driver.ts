// What the tests need of a browser that Playwright does not drive, and what its two drivers share.

import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';

export const [control, enter, tab] = ['\uE009', '\uE007', '\uE004'];

export interface Driver {
  /** Loads a page afresh. The other calls act on it or, with `inFrame`, on its first frame. */
  open(url: string, inFrame?: boolean): Promise<void>;
  evaluate(expression: string): Promise<unknown>;
  /** Presses keys together. */
  press(...keys: string[]): Promise<void>;
}

/** Registers a way to end what a driver has started. It is called even where the start fails. */
export type Defer = (end: () => Promise<unknown>) => void;

export function keyActions(keys: string[]) {
  const down = keys.map((value) => ({ type: 'keyDown', value }));
  const up = keys.toReversed().map((value) => ({ type: 'keyUp', value }));
  return [{ type: 'key', id: 'keys', actions: [...down, ...up] }];
}

/** Starts a program in a process group of its own, so that its children end with it. */
export function start(program: string, args: string[], defer: Defer, env?: SpawnOptions['env']) {
  const child = spawn(program, args, { env, detached: true });
  const exited = once(child, 'exit');
  let printed = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (printed += chunk.toString()));
  defer(() => {
    if (child.pid && child.exitCode === null && !child.signalCode) process.kill(-child.pid);
    return exited;
  });
  return { printed: () => printed };
}
