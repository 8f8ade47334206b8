// The user's HLSL before the first IR.

import type { ReplyOf } from '../../schema/commands.ts';
import type { Ast, PreprocessedLine } from '../../schema/source.ts';
import { remember } from '../core/remember.ts';
import { sourceCall } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';

function view<Name extends 'preprocessed' | 'ast'>(
  run: Run,
  command: Name,
  signal?: AbortSignal,
): Promise<ReplyOf<Name>> {
  const { source, options } = sourceCall(run.request);
  return remember(run, command, signal, (shared) =>
    run.engine.call(command, { ...source, extended: run.extended }, { ...options, signal: shared }),
  );
}

/** The user's own files with macros expanded, without comments, and with no directives but pragmas. */
export function preprocessedSource(run: Run, signal?: AbortSignal): Promise<PreprocessedLine[]> {
  return view(run, 'preprocessed', signal);
}

/** The user's own declarations, and the methods that Clang makes for their resource types. */
export function syntaxTree(run: Run, signal?: AbortSignal): Promise<Ast> {
  return view(run, 'ast', signal);
}

/** The types, intrinsics, constants and semantics that a shader may use without declaring them. */
export function vocabulary(engine: Engine, signal?: AbortSignal): Promise<ReplyOf<'vocabulary'>> {
  const [file, args] = ['empty.hlsl', ['-T', 'lib_6_9', '-enable-16bit-types']];
  const files = { [file]: '' };
  return engine.call('vocabulary', { file, args, extended: true }, { files, signal });
}
