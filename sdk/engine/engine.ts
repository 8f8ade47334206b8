// The entry to the API: an engine in a worker.

import type { EngineInfo } from '../../schema/requests.ts';
import {
  CommandError,
  type CallOptions,
  type Result,
  type Runner,
} from '../../wasm-bindings/runner.ts';
import type { Compiler } from '../core/compiler.ts';
import { checkTimeLimit, type CompileRequest } from '../core/request.ts';
import type { CompileOptions, Engine, Run } from '../core/run.ts';
import { compile } from './compile.ts';

export class RunnerEngine implements Engine {
  readonly #runner: Runner;
  readonly #compiler: Compiler | undefined;

  constructor(runner: Runner, compiler?: Compiler) {
    this.#runner = runner;
    this.#compiler = compiler;
  }

  attempt<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Result<Value>> {
    return this.#runner.attempt(command, request, options);
  }

  async call<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Value> {
    const result = await this.attempt<Value, Event>(command, request, options);
    if (result.status !== 'ok') throw new CommandError(result.status, result.message);
    return result.value;
  }

  fork(): Engine {
    return new RunnerEngine(this.#runner.fork(), this.#compiler);
  }

  close(): void {
    this.#runner.close();
  }

  async compile(request: CompileRequest, options: CompileOptions = {}): Promise<Run> {
    checkTimeLimit(request);
    return compile(this, request, options, this.#compiler);
  }

  info(): Promise<EngineInfo> {
    return this.call('info', {});
  }
}

/** The same worker, but `compile` runs that compiler or, without one, the built-in. */
export function withCompiler(engine: Engine, compiler: Compiler | undefined): Engine {
  return new RunnerEngine(engine, compiler);
}
