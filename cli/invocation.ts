// What a subcommand is given, and what it gives back.

import type { CompileRequest, Engine, LinkState, LocalCompiler } from '../sdk/node.ts';

/** The command line is wrong. */
export class UsageError extends Error {}

export interface Invocation {
  /** With `--compiler`, its `compile` runs that, unless the subcommand takes several. */
  engine: Engine;
  /** Those of `--compiler`, before any `--`. */
  compilers: LocalCompiler[];
  /** The input and the compiler's options. For a link, `disk` is false: nothing of it may read or write files. */
  request: CompileRequest;
  /** The link or state file that the input came from. */
  link?: LinkState;
  json: boolean;
  /** The subcommand's own `--name=value` options that were given; a bare `--name` has the value ''. */
  flags: Map<string, string>;
  /** Every value of an option that may be given more than once. `flags` has the last. */
  repeated: (name: string) => string[];
  /** The words after `--`, for a subcommand that takes two runs. */
  second?: { words: string[]; compilers: LocalCompiler[] };
  /** The paths of `-Fo`, `-Fc`, `-Fh`, `-Frs`, `-Fsh` and `-Fe` on the command line. */
  outputs: Partial<
    Record<'container' | 'listing' | 'header' | 'rootSignature' | 'hash' | 'messages', string>
  >;
  /** The paths of the input and of the response files. */
  inputs: string[];
}

export interface Subcommand {
  /** A line for `--help`. */
  summary: string;
  /** Its own options, as `name` or `name=VALUE`, each with a line for `--help`. */
  flags?: Record<string, string>;
  /** It takes no FILE. */
  standalone?: boolean;
  /** It takes a second [FILE] [OPTIONS] after `--`. */
  takesTwo?: boolean;
  /** How many `--compiler` it takes, if not one. */
  compilers?: 'none' | 'several';
  /** The exit status for whatever it throws, where the usual ones would be misread. */
  failureStatus?: number;
  /** Returns the exit status. */
  run(invocation: Invocation): Promise<number>;
}
