// The entry to the API: an engine in a worker.

import { Commands } from './commands.ts';
import { compile, type CompileOptions } from './compile.ts';
import type { CompileRequest } from './request.ts';
import type { Run } from './run.ts';

export interface EngineInfo {
  llvm: string;
  /** The back end's passes, in LLVM's order. */
  backend: string[];
  /** Every name that `--passes` accepts. */
  passes: string[];
}

export class Engine extends Commands {
  /** Compiles the first file. Rejects with a CommandError for wrong options; any other failure is in the Trace. */
  compile(request: CompileRequest, options: CompileOptions = {}): Promise<Run> {
    return compile(this, request, options);
  }

  info(): Promise<EngineInfo> {
    return this.call<EngineInfo>('info', {});
  }
}
