// What to compile.

import type { SourceRequest } from '../../schema/requests.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { OutsideRecording } from './outside.ts';

export interface SourceFile {
  name: string;
  content: string | Uint8Array;
}

export interface CompileRequest {
  /** The first is compiled; the others are there for `#include` and `--continue`. */
  files: SourceFile[];
  /** DXC options, and dxstep's `--stock`, `--repair`, `--no-upgrade`, `--passes`, `--skip`, `--continue` and `--after`. */
  args?: string[];
  /** Under Node: let `#include` read from disk. */
  disk?: boolean;
  /** In seconds. */
  timeLimit?: number;
  /** An outside compiler's run of these files and options, to open in place of compiling. */
  recording?: OutsideRecording;
}

/** The same options, for stock LLVM alone. */
export function stockArguments(args: string[] = []): string[] {
  return [...args.filter((arg) => arg !== '--stock' && arg !== '--repair'), '--stock'];
}

export function checkTimeLimit({ timeLimit }: CompileRequest): void {
  if (timeLimit !== undefined && !(timeLimit > 0)) {
    throw new CommandError(
      'error',
      `the time limit must be more than 0 seconds, and is ${timeLimit}`,
    );
  }
}

/** The arguments of an engine command that reads the user's source and options. */
export function sourceCall(request: CompileRequest): {
  source: SourceRequest;
  options: { files: Files; disk?: boolean; timeLimit?: number };
} {
  const { files, args = [], disk, timeLimit } = request;
  return {
    source: { file: files[0]?.name ?? '', args },
    options: {
      files: Object.fromEntries(files.map(({ name, content }) => [name, content])),
      disk,
      timeLimit,
    },
  };
}
