// Settles which known defects a run has, where they are, and which of them are repaired.

import type { Defect } from '../../schema/validation.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';

/** A defect is repaired if its step has run. A run that failed has no result to be affected. */
export function adoptDefects({ trace }: Run, defects: Defect[]): void {
  const stepOf = (pass?: string): string | undefined =>
    trace.steps.find((step) => step.pass === pass)?.id;
  trace.defects = (trace.status === 'ok' ? defects : []).map((defect) => ({
    ...defect,
    step: stepOf(defect.pass),
    repaired: stepOf(defect.repair) !== undefined,
  }));
}

/** A detector knows the line of an instruction only in a run that tracks them. */
export async function placeDefects(run: Run, signal?: AbortSignal): Promise<void> {
  const unplaced = run.trace.defects.filter(({ line }) => line === undefined);
  if (unplaced.length === 0) return;
  const twins = (await run.located(signal))?.trace.defects ?? [];
  for (const defect of unplaced) {
    const { file, line, column } = twins.find(({ message }) => message === defect.message) ?? {};
    if (line !== undefined) Object.assign(defect, { file, line, column });
  }
}

/** If the extensions make no difference to the result, nothing that they would mend has reached it. */
export async function haveSameResult(a: Run, b: Run, signal?: AbortSignal): Promise<boolean> {
  const files = { 'a.ll': a.trace.output, 'b.ll': b.trace.output };
  return (await unlessRefused(a.engine.call('sameProgram', {}, { files, signal }))) ?? false;
}

export function warnOfFailedRepair({ trace }: Run, failed: Run): void {
  const { failure, diagnostics } = failed.trace;
  const { message = '', pass } =
    failure ?? diagnostics.find(({ severity }) => severity === 'error') ?? {};
  trace.diagnostics.push({
    severity: 'warning',
    message: `this is stock LLVM's result, because the repair failed in ${pass ?? 'input'}: ${message}`,
    file: trace.options?.file ?? '',
    line: null,
    column: null,
    notes: [],
  });
}
