// Settles which known defects a run has, where they are, and which of them are repaired.

import type { Defect } from '../../schema/validation.ts';
import { passesLeftOut } from '../core/changes.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import type { Step } from '../core/trace.ts';

/** A defect is repaired if its step has run, which then says so. A failed run has no result to be affected. */
export function adoptDefects({ trace }: Run, defects: Defect[]): void {
  const stepOf = (pass?: string): Step | undefined =>
    trace.steps.find((step) => step.pass === pass);
  trace.defects = (trace.status === 'ok' ? defects : []).map((defect) => {
    const mender = stepOf(defect.repair);
    const line = `Repaired: ${defect.message}`;
    if (mender && !mender.note?.includes(line)) {
      mender.note = mender.note ? `${mender.note}\n${line}` : line;
    }
    return { ...defect, step: stepOf(defect.pass)?.id, repaired: mender !== undefined };
  });
}

/** For the repair of `stock`. A step that is not needed is left out, if reading the source as DXC does has done its work. */
export function adoptRepairs(mended: Run, stock: Run): void {
  const { steps, options } = mended.trace;
  const asked = new Set([...steps.map(({ pass }) => pass), ...passesLeftOut(mended)]);
  const isWhole = options?.language === 'hlsl' && !options.passes;
  adoptDefects(
    mended,
    stock.trace.defects.map((defect) =>
      isWhole && !asked.has(defect.repair) ? { ...defect, repair: 'dxstep-dialect' } : defect,
    ),
  );
}

/** If the extensions make no difference to the result, nothing that they would mend has reached it. */
export async function haveSameResult(a: Run, b: Run, signal?: AbortSignal): Promise<boolean> {
  // The programs may be alike, and the containers not.
  if (a.trace.validation.valid === false && b.trace.validation.valid) return false;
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
