// The run of a log. Its dumps may be of another release, or lack what a partial dump refers to.

import type { Tables } from '../../schema/tables.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { readLog } from '../log/index.ts';
import { RecordedRun, type RunParts } from './run.ts';

/** Hands the engine each dump as this LLVM reads it, where that differs from the text. */
class ReadableRun extends RecordedRun {
  override async snapshot(name: string, step: number): Promise<Files> {
    const text = this.ir(step);
    const { files } = await this.engine.attempt('readDump', {}, { files: { dump: text } });
    return { [`${name}.ll`]: files.get('readable') ?? text };
  }
}

class LogRun extends RecordedRun {
  readonly #readable: Run;

  constructor(engine: Engine, request: CompileRequest, parts: RunParts) {
    super(engine, request, parts);
    this.#readable = new ReadableRun(engine, request, parts);
  }

  override tables(...question: Parameters<Run['tables']>): Promise<Tables> {
    return this.#readable.tables(...question);
  }
}

export async function openLog(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<Run> {
  const run = new LogRun(engine, request, await readLog(engine, request, signal));
  run.trace.files = request.files.slice(0, 1).map(({ name }) => name);
  Object.assign(run.trace, await run.tables(run.trace.steps.length - 1, signal));
  return run;
}
