// Asks the engine for the verdict (native/validate/ValidateCommand.cpp).

import type { ReplyOf } from '../../schema/commands.ts';
import type { ValidationError } from '../../schema/validation.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { Engine } from '../core/run.ts';
import type { Trace } from '../core/trace.ts';

/** The file that holds a run's DXIL; nothing if it made none. */
export function dxilOf(trace: Trace, container: Uint8Array | undefined): Files | undefined {
  if (container) return { container };
  // With `-Fc` alone, the back end stops before it writes a container.
  const isFinished =
    trace.options?.language === 'container' ||
    ['dxil-prepare', 'dxil-pretty-printer'].every((pass) =>
      trace.steps.some((step) => step.pass === pass),
    );
  return isFinished && trace.status === 'ok' ? { 'step.ll': trace.output } : undefined;
}

/** If the validator itself fails, only an error that it had found by then counts. */
export async function validate(
  engine: Engine,
  files: Files,
  signal?: AbortSignal,
): Promise<ReplyOf<'validate'>> {
  const errors: ValidationError[] = [];
  const onEvent = (error: ValidationError): void => void errors.push(error);
  const result = await engine.attempt('validate', {}, { files, signal, onEvent });
  if (result.status === 'ok') return result.value;
  const unchecked = [`The validator did not finish: ${result.message}`];
  return { validation: { valid: errors.length > 0 ? false : null, errors, unchecked }, leads: [] };
}
