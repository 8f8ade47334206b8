// A compiler other than the built-in one, and the options that it is given.

import type { ResolvedOptions } from '../../schema/outside.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { Capture } from './outside.ts';
import { sourceCall, type CompileRequest, type SourceFile } from './request.ts';
import type { Engine } from './run.ts';

export interface CaptureOptions {
  signal?: AbortSignal;
  /** Track source lines. */
  located?: boolean;
}

export interface Compiler {
  /** Rejects with a CommandError if it cannot be run, or not with these options. Any other failure is in the capture. */
  capture(engine: Engine, request: CompileRequest, options: CaptureOptions): Promise<Capture>;
}

interface Resolved extends ResolvedOptions {
  /** The names of the files that the source includes, and those of them that are from disk. */
  read: string[];
  fromDisk: SourceFile[];
}

/** What crashes the built-in preprocessor is still for the other compiler to try, with nothing inferred from it. */
export async function resolveRequest(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<Resolved> {
  const { source, options } = sourceCall(request);
  let result = await engine.attempt('resolve', source, { ...options, signal });
  if (result.status === 'crash' || result.status === 'limit')
    result = await engine.attempt('resolve', source, { files: { [source.file]: '' }, signal });
  if (result.status !== 'ok') throw new CommandError(result.status, result.message);
  const fromDisk = [...result.files].flatMap(([name, content]) =>
    name.startsWith('disk:') ? { name: name.slice('disk:'.length), content } : [],
  );
  return { ...result.value, read: result.read ?? [], fromDisk };
}
