// Adds what the tables know to LLVM's diagnostics.

import type { Trace } from '../core/trace.ts';

/** LLVM's "resource cannot be allocated" names nothing: say which resource, its size and what is free. */
export function annotateDiagnostics(trace: Trace): void {
  const errors = trace.diagnostics.filter(({ message }) =>
    message.includes('resource cannot be allocated'),
  );
  // dxstep's own pass stops at the first unbounded array that does not fit.
  const onlyUnbounded = errors[0]?.pass === 'dxstep-bind-unbounded';
  const misfits = trace.registers.allocation.filter(
    ({ register, count }) => register === null && (count === null || !onlyUnbounded),
  );
  for (const [index, error] of errors.entries()) {
    const misfit = misfits[index];
    if (!misfit) return;
    error.notes.push(misfit.text);
    const { file, line } = trace.bindings[misfit.binding ?? -1] ?? {};
    if (file !== undefined && line !== undefined && line !== error.line) {
      Object.assign(error, { file, line, column: null });
    }
  }
}
