// What a reduction must keep.

import type { Culprit } from '../../schema/validation.ts';
import type { Run } from '../core/run.ts';
import type { Outcome, Trace } from '../core/trace.ts';

/** One that a run's Trace shows. */
export type TraceGoal =
  | { kind: 'crash'; pass: string; message: string }
  /** `others` are the further errors of the input: a candidate may keep them, but add none. */
  | { kind: 'error'; pass?: string; message: string; others: string[] }
  | { kind: 'output'; line: string }
  /** `others` are the further rules that the input breaks, with the same meaning. */
  | { kind: 'invalid'; rule: string; fault: Culprit; others: string[] }
  | { kind: 'defect'; id: string; pass?: string };

export type Goal = TraceGoal | { kind: 'miscompile'; pass: string } | { kind: 'test' };

/** Whether a quiet run meets a goal. */
export type Judge = (run: Run) => Promise<boolean> | boolean;

/** Unnamed values, metadata and attribute groups are numbered anew as the file shrinks. */
function withoutNumbers(text: string): string {
  return text.replace(/([%!#])\d+\b/g, '$1');
}

function errorsOf(outcome: Outcome): Outcome['diagnostics'] {
  return outcome.diagnostics.filter(({ severity }) => severity === 'error');
}

/** The crash or first error of a run; undefined if it succeeded. */
export function failureGoal(outcome: Outcome): TraceGoal | undefined {
  if (outcome.failure) return { kind: 'crash', ...outcome.failure };
  const [first, ...rest] = errorsOf(outcome);
  if (!first) return undefined;
  const others = rest.map(({ message }) => message);
  return { kind: 'error', pass: first.pass, message: first.message, others };
}

/** The first rule that a result breaks, or the one of that name; undefined if it does not. */
export function invalidGoal(
  { validation: { errors } }: Trace,
  name?: string,
): TraceGoal | undefined {
  const error = errors.find(({ rule }) => rule === (name?.toUpperCase() ?? rule));
  const others = [...new Set(errors.map(({ rule }) => rule))];
  return error && { kind: 'invalid', rule: error.rule, fault: error.fault, others };
}

export function meets(goal: TraceGoal, trace: Trace): boolean {
  if (goal.kind === 'invalid') {
    const { errors } = trace.validation;
    const isKept = errors.some(({ rule, fault }) => rule === goal.rule && fault === goal.fault);
    return isKept && errors.every(({ rule }) => goal.others.includes(rule));
  }
  if (goal.kind === 'defect')
    return trace.status === 'ok' && trace.defects.some((d) => d.id === goal.id && !d.repaired);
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
  if (goal.kind === 'invalid') return `the broken rule ${goal.rule}`;
  if (goal.kind === 'miscompile') return `the miscompile in ${goal.pass}`;
  if (goal.kind === 'defect') return `the known defect ${goal.id}`;
  if (goal.kind === 'test') return 'what the test accepts';
  const message = goal.message.split('\n', 1)[0] ?? '';
  return `the ${goal.kind}${goal.pass ? ` in ${goal.pass}` : ''}: ${message}`;
}
