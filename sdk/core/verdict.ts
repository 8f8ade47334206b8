// The one word for a result.

import type { Trace } from './trace.ts';

export type Verdict = 'valid' | 'invalid' | 'miscompiled';

/** Null if there is nothing to judge, as in a failed run or a Trace from before verdicts. */
export function verdictOf({
  validation,
  defects = [],
}: Partial<Pick<Trace, 'validation' | 'defects'>>): Verdict | null {
  if (validation?.valid === false) return 'invalid';
  if (defects.some(({ effect, repaired }) => effect === 'wrong' && !repaired)) return 'miscompiled';
  return validation?.valid ? 'valid' : null;
}
