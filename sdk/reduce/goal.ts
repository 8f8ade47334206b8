// What a reduction must keep.

import type { Outcome, Trace } from '../core/trace.ts';

export type Goal =
  | { kind: 'crash'; pass: string; message: string }
  /** `others` are the further errors of the input: a candidate may keep them, but add none. */
  | { kind: 'error'; pass?: string; message: string; others: string[] }
  | { kind: 'output'; line: string };

/** Unnamed values, metadata and attribute groups are numbered anew as the file shrinks. */
function withoutNumbers(text: string): string {
  return text.replace(/([%!#])\d+\b/g, '$1');
}

function errorsOf(outcome: Outcome): Outcome['diagnostics'] {
  return outcome.diagnostics.filter(({ severity }) => severity === 'error');
}

/** The crash or first error of a run; undefined if it succeeded. */
export function failureGoal(outcome: Outcome): Goal | undefined {
  if (outcome.failure) return { kind: 'crash', ...outcome.failure };
  const [first, ...rest] = errorsOf(outcome);
  if (!first) return undefined;
  const others = rest.map(({ message }) => message);
  return { kind: 'error', pass: first.pass, message: first.message, others };
}

export function meets(goal: Goal, trace: Trace): boolean {
  if (goal.kind === 'output')
    return (
      trace.status === 'ok' && withoutNumbers(trace.output).includes(withoutNumbers(goal.line))
    );

  const found = failureGoal(trace);
  if (found?.kind !== goal.kind || found.pass !== goal.pass) return false;
  if (withoutNumbers(found.message) !== withoutNumbers(goal.message)) return false;
  if (found.kind !== 'error' || goal.kind !== 'error') return true;
  const known = new Set([goal.message, ...goal.others].map(withoutNumbers));
  return found.others.every((message) => known.has(withoutNumbers(message)));
}

/** Completes "keeps …". */
export function describeGoal(goal: Goal): string {
  if (goal.kind === 'output') return `this line of output: ${goal.line}`;
  const message = goal.message.split('\n', 1)[0] ?? '';
  return `the ${goal.kind}${goal.pass ? ` in ${goal.pass}` : ''}: ${message}`;
}
