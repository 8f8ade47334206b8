// How the results of two runs differ: in their outcome, in what they are made of, and in what they compute.

import { CommandError } from '../../wasm-bindings/runner.ts';
import { unlessFailed } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { verdictOf } from '../core/verdict.ts';
import { inputsOf, type RunSettings } from '../execute/execute.ts';
import { compareSteps, describeDifference } from '../execute/miscompile.ts';
import { describeGoal, failureGoal } from '../reduce/goal.ts';

/** Such as `valid`, `invalid: INSTR.ALLOWED` or `crash in sroa: …`. */
export function describeOutcome({ trace }: Run): string {
  const failure = failureGoal(trace);
  if (trace.status === 'limit') return `limit: ${trace.failure?.message}`;
  if (failure) return describeGoal(failure).replace(/^the /, '');
  const rules = new Set(trace.validation.errors.map(({ rule }) => rule));
  return (verdictOf(trace) ?? trace.status) + (rules.size > 0 ? `: ${[...rules].join(', ')}` : '');
}

export interface OperationCounts {
  /** As in the plain form, such as `sample` or `fmul`. */
  name: string;
  a: number;
  b: number;
}

export async function compareOperations(
  a: Run,
  b: Run,
  signal?: AbortSignal,
): Promise<OperationCounts[] | undefined> {
  const count = async ({ engine, trace }: Run): Promise<Map<string, number> | undefined> => {
    const files = { 'step.ll': trace.output };
    const counts = await unlessFailed(engine.call('countOperations', {}, { files, signal }));
    return counts && trace.status === 'ok' ? new Map(Object.entries(counts)) : undefined;
  };
  const [left, right] = [await count(a), await count(b)];
  if (!left || !right) return undefined;
  const names = [...new Set([...left.keys(), ...right.keys()])].sort();
  return names.map((name) => ({ name, a: left.get(name) ?? 0, b: right.get(name) ?? 0 }));
}

export interface ValueComparison {
  /** `allowed` is for a difference from rounding, a race or an undefined value. */
  result: 'same' | 'allowed' | 'different' | 'unknown';
  text: string;
}

/** Runs both final texts on the same inputs. */
export async function compareValues(
  a: Run,
  b: Run,
  settings: RunSettings,
): Promise<ValueComparison> {
  const unknown = (why: string): ValueComparison => ({
    result: 'unknown',
    text: `not compared: ${why}`,
  });
  if (a.trace.status !== 'ok' || b.trace.status !== 'ok') return unknown('a run failed');
  const moved = a.trace.bindings.find(({ name, register, space }) =>
    b.trace.bindings.some(
      (other) =>
        other.name === name &&
        register !== null &&
        other.register !== null &&
        (other.register !== register || other.space !== space),
    ),
  );
  if (moved) return unknown(`${moved.name} has another register`);
  const endOf = (run: Run): [Run, number] => [run, run.trace.steps.length - 1];
  try {
    // The built-in compiler's first IR tells most about the inputs.
    const inputs = settings.inputs ?? (await inputsOf(a.trace.compiler ? b : a, settings.signal));
    const found = await compareSteps(endOf(a), endOf(b), { ...settings, inputs });
    if (!found) return { result: 'same', text: 'the same' };
    const text = `the second ${describeDifference({ ...found, step: 0, pass: '' })}`;
    return { result: found.cause === 'wrong' ? 'different' : 'allowed', text };
  } catch (error) {
    if (error instanceof CommandError) return unknown(error.message);
    throw error;
  }
}
