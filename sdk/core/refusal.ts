// Tells a command's "no" from the engine's failure to answer.

import { CommandError } from '../../wasm-bindings/runner.ts';

/** Undefined if the command refuses its input, such as text that is no IR. A crash or a limit still rejects. */
export function unlessRefused<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  return answer.catch((error: unknown) => {
    if (error instanceof CommandError && error.status === 'error') return undefined;
    throw error;
  });
}

/** Undefined after a crash or a limit too. Aborting still rejects. */
export function unlessFailed<Value>(answer: Promise<Value>): Promise<Value | undefined> {
  return answer.catch((error: unknown) => {
    if (error instanceof CommandError) return undefined;
    throw error;
  });
}
