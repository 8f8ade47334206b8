// What a run has that a reduction could keep, the worst first.

import { describeGoal, failureGoal, invalidGoal, wrongDefect } from '../../../sdk/browser.ts';
import type { Goal, ReduceOptions, Run } from '../../../sdk/browser.ts';
import { miscompile } from '../../state/index.ts';

export interface Symptom {
  /** These two complete "a smaller input … keeps …". */
  subject: string;
  words: string;
  options: ReduceOptions;
}

export function symptomsOf({ trace }: Run): Symptom[] {
  const symptom = (goal?: Goal, options: ReduceOptions = {}, subject = 'that'): Symptom[] =>
    goal ? [{ subject, words: describeGoal(goal), options }] : [];
  if (trace.status !== 'ok') return symptom(failureGoal(trace));

  const rules = [...new Set(trace.validation.errors.map(({ rule }) => rule))];
  const { culprit, ...settings } = miscompile.value ?? {};
  const defect = wrongDefect(trace);
  return [
    ...rules.flatMap((rule) => symptom(invalidGoal(trace, rule), { invalid: rule })),
    ...symptom(
      culprit
        ? { kind: 'miscompile', pass: culprit.pass }
        : defect && { kind: 'defect', id: defect.id },
      { ...settings, miscompile: true },
    ),
    ...symptom(trace.stock ? failureGoal(trace.stock) : undefined, {}, 'on which stock LLVM'),
  ];
}
