// The run of a log. Its dumps may be of another release, or lack what a partial dump refers to.

import type { Engine } from '../engine/engine.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CompileRequest } from '../core/request.ts';
import { Run, type RunParts } from '../core/run.ts';
import type { Tables } from '../tables/tables.ts';

/** Hands the engine each dump as this LLVM reads it, where that differs from the text. */
class ReadableRun extends Run {
  override async snapshot(name: string, step: number): Promise<Files> {
    const text = this.ir(step);
    const { files } = await this.engine.attempt('readDump', {}, { files: { dump: text } });
    return { [`${name}.ll`]: files.get('readable') ?? text };
  }
}

export class LogRun extends Run {
  readonly #readable: Run;

  constructor(engine: Engine, request: CompileRequest, parts: RunParts) {
    super(engine, request, parts);
    this.#readable = new ReadableRun(engine, request, parts);
  }

  override tables(step: number, signal?: AbortSignal): Promise<Tables> {
    return this.#readable.tables(step, signal);
  }
}
