// The entry to the API: an engine in a worker.

import {
  CommandError,
  type CallOptions,
  type Result,
  type Runner,
} from '../../wasm-bindings/runner.ts';
import { compile, type CompileOptions } from './compile.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Run } from '../core/run.ts';

export interface EngineInfo {
  llvm: string;
  /** The back end's passes, in LLVM's order. */
  backend: string[];
  /** Every name that `--passes` accepts. */
  passes: string[];
}

export class Engine implements Runner {
  readonly #runner: Runner;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  /** Runs a command. A crash or an exceeded limit is a result; only aborting rejects. */
  attempt<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Result<Value>> {
    return this.#runner.attempt(command, request, options);
  }

  /** Runs a command for its value, and throws a CommandError if there is none. */
  async call<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Value> {
    const result = await this.attempt<Value, Event>(command, request, options);
    if (result.status !== 'ok') throw new CommandError(result.status, result.message);
    return result.value;
  }

  /** Another engine with a worker of its own, for a long job. Close it afterwards. */
  fork(): Engine {
    return new Engine(this.#runner.fork());
  }

  /** Ends the worker. Calls that are under way reject. */
  close(): void {
    this.#runner.close();
  }

  /** Compiles the first file. Rejects with a CommandError for wrong options; any other failure is in the Trace. */
  compile(request: CompileRequest, options: CompileOptions = {}): Promise<Run> {
    return compile(this, request, options);
  }

  info(): Promise<EngineInfo> {
    return this.call<EngineInfo>('info', {});
  }
}
