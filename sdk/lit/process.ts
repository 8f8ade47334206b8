// What a tool of a RUN line is given, and what it gives back.

import type { Engine } from '../core/run.ts';
import type { Content, Folder } from './folder.ts';
import type { Comparison } from './result.ts';

/** What the lines of one test share. */
export interface Session {
  engine: Engine;
  files: Folder;
  /** Files that are not in memory may be read from disk. */
  disk: boolean;
  /** IR that does not parse and verify is upgraded. */
  upgrade: boolean;
  signal: AbortSignal | undefined;
  /** The seconds that the test has left. Throws LimitExceeded if there are none. */
  timeLeft(): number;
}

/** What tools found out while one RUN line ran. */
export interface Findings {
  comparisons: Comparison[];
  notes: string[];
}

export interface Process {
  /** As the RUN line spells it. */
  name: string;
  args: string[];
  /** The number of that line, from 1. */
  runLine?: number;
  stdin: Uint8Array;
  write: (stream: 'stdout' | 'stderr', content: Content) => void;
  session: Session;
  findings: Findings;
}

/** An exit status, or death by a signal, which only `not --crash` accepts. */
export type Exit = number | 'crash';

/** Throws Unsupported for what it lacks. */
export type Tool = (process: Process) => Exit | Promise<Exit>;

export function complain({ name, write }: Process, message: string): Exit {
  write('stderr', `${name}: ${message}\n`);
  return 1;
}
