// The inputs and outputs of a run's entry points.

import type { Signatures } from '../../schema/signatures.ts';
import type { Run } from '../core/run.ts';

/** The signatures after a step. Rejects with a CommandError if its text is not IR. */
export async function signaturesOf(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<Signatures> {
  const files = await run.snapshot('step', step);
  return run.engine.call('signatures', {}, { files, signal });
}
