// Gives a Trace the signatures that its run ends with.

import { CommandError } from '../../wasm-bindings/runner.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { signaturesOf } from '../tables/signatures.ts';

/** The text is no IR if Clang failed. Any other failure is noted, as the tables' own are. */
export async function addSignatures(run: Run, signal?: AbortSignal): Promise<void> {
  const { trace } = run;
  try {
    trace.signatures = await unlessRefused(signaturesOf(run, trace.steps.length - 1, signal));
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    trace.tablesNote ??= `the signatures could not be read: ${error.message}`;
  }
}
