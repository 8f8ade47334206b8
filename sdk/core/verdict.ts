// The one word for a result.

import type { Defect } from '../../schema/validation.ts';
import type { Trace } from './trace.ts';

export type Verdict = 'valid' | 'invalid' | 'miscompiled';

/** Null if there is nothing to judge, as in a failed run or a Trace from before verdicts. */
export function verdictOf({
  validation,
  defects = [],
}: Partial<Pick<Trace, 'validation' | 'defects'>>): Verdict | null {
  if (validation?.valid === false) return 'invalid';
  if (wrongDefect({ defects })) return 'miscompiled';
  return validation?.valid ? 'valid' : null;
}

/** The first known defect that leaves the result computing wrong values. */
export function wrongDefect({ defects }: Pick<Trace, 'defects'>): Defect | undefined {
  return defects.find(({ effect, repaired }) => effect === 'wrong' && !repaired);
}
