// Opens a DXContainer as a run of one step, whose text is the disassembly.

import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { Recording } from '../core/recording.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { provideNames } from '../tables/inspect.ts';
import { validate } from '../validate/validate.ts';
import { RecordedRun } from './run.ts';
import { addSignatures } from './signatures.ts';

const step = {
  id: 'dxstep-disassemble',
  pass: 'dxstep-disassemble',
  stage: 'backend',
  origin: 'dxstep',
  resource: false,
  description:
    "Reads the bitcode in the container's DXIL part. It is printed by this LLVM, so pointers are opaque.",
} as const;

export async function openContainer(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<Run> {
  const { name: file = '', content = '' } = request.files[0] ?? {};
  const container = bytesOf(content);
  const { llvm } = await engine.info();
  const result = await engine.attempt(
    'disassemble',
    {},
    { files: { container }, timeLimit: request.timeLimit, signal },
  );

  const recording = new Recording();
  const unset = { profile: null, entry: null, triple: null, optimization: null, passes: null };
  const empty = { args: [], inferred: [], entryPoints: [], guessedLibrary: false };
  recording.trace.files = [file];
  recording.receive({
    type: 'options',
    llvm,
    stockOnly: true,
    options: { file, language: 'container', ...unset, ...empty },
  });
  const program = result.files.get('program.ll');
  if (program) {
    const insert = new TextDecoder().decode(program).trimEnd().split('\n');
    recording.receive({ type: 'begin', step });
    recording.receive({ type: 'end', edits: [{ at: 0, remove: 0, insert }] });
  }
  // LLVM's readers trust much of their input, so a crash in one means damage too.
  recording.finish(
    result.status === 'ok' || result.status === 'error'
      ? result
      : {
          status: 'error',
          message: `the container is corrupt: reading it failed (${result.message})`,
        },
  );

  const { trace, history } = recording;
  const run = new RecordedRun(engine, request, { trace, history, container });
  provideNames(run, result.files.get('names.ll'));
  Object.assign(trace, await run.tables(trace.steps.length - 1, signal));
  if (program) await addSignatures(run, signal);
  const files = { container, ...(program && { 'step.ll': program }) };
  trace.validation = (await validate(engine, files, signal)).validation;
  return run;
}
