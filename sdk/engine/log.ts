// The run of a log. Its dumps may be of another release, or lack what a partial dump refers to.

import type { Tables } from '../../schema/tables.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { readLog } from '../log/index.ts';
import { addSignatures } from './signatures.ts';
import { RecordedRun, type RunParts } from './run.ts';

/** Hands the engine each dump as this LLVM reads it, where that differs from the text. */
class ReadableRun extends RecordedRun {
  override async snapshot(...question: Parameters<Run['snapshot']>): Promise<Files> {
    const [name, step] = question;
    const { files } = await this.engine.attempt('readDump', {}, { files: { dump: this.ir(step) } });
    const readable = files.get('readable');
    return readable ? { [`${name}.ll`]: readable } : super.snapshot(...question);
  }
}

export class LogRun extends RecordedRun {
  readonly #readable: Run;

  constructor(engine: Engine, request: CompileRequest, parts: RunParts) {
    super(engine, request, parts);
    this.#readable = new ReadableRun(engine, request, parts);
  }

  override async tables(...[step, ...rest]: Parameters<Run['tables']>): Promise<Tables> {
    // Until it writes its metadata, DXC keeps the resources and the flags outside the IR.
    const written = this.indexOf('hlsl-dxilemit') ?? -1;
    if (step >= written || !this.ir(step).includes('"dxil-ms-dx"'))
      return this.#readable.tables(step, ...rest);
    const tables = await this.#readable.tables(written, ...rest);
    return {
      ...tables,
      cbuffers: tables.cbuffers.map((cbuffer) => ({ ...cbuffer, loads: [] })),
      container: undefined,
      tablesNote:
        'here DXC keeps them outside the IR, so these are the tables that hlsl-dxilemit writes',
    };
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
  await addSignatures(run, signal);
  return run;
}
