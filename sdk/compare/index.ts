// Compares two runs: their steps side by side, where they part, and how their tables differ.

import type { Tables } from '../../schema/tables.ts';
import { sameBytes } from '../../wasm-bindings/protocol.ts';
import type { Run } from '../core/run.ts';
import type { RunSettings } from '../execute/execute.ts';
import { plainIR } from '../follow/plain.ts';
import { hasIR } from '../tables/inspect.ts';
import { alignSteps, type StepPair } from './align.ts';
import { areMixed, pairSteps } from './pairs.ts';
import {
  compareOperations,
  compareValues,
  describeOutcome,
  type OperationCounts,
  type ValueComparison,
} from './results.ts';
import { compareTables, type TableDifference } from './tables.ts';

export { alignSteps, compareTables, type StepPair, type TableDifference };
export { describeOutcome, type OperationCounts, type ValueComparison } from './results.ts';

export interface Comparison {
  /** Both runs fail alike, or give the same program, however they came to it. */
  same: boolean;
  steps: StepPair[];
  /** The index in `steps` of the first after which the texts differ, or at which the runs do not end alike. */
  parting: number | null;
  /** Whether each run got as far as any IR. Without it, there is nothing to be the same. */
  madeIR: { a: boolean; b: boolean };
  /** At the end of the runs. */
  tables: TableDifference[];
}

export interface FullComparison extends Comparison {
  /** At the end of the runs. Absent if the text of one cannot be read. */
  operations?: OperationCounts[];
  values: ValueComparison;
}

function failAlike(a: Run, b: Run): boolean {
  const reasons = ({ trace: { failure, diagnostics } }: Run): string =>
    JSON.stringify([
      failure?.pass,
      failure?.message,
      diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message),
    ]);
  return reasons(a) === reasons(b);
}

/** Without the two lines that name the file. */
function textAt(run: Run, step: number): string {
  return run.ir(step).replace(/^(; ModuleID = .*\n)?(source_filename = .*\n)?\n*/, '');
}

/** A container begins with its magic number and its hash, which stock LLVM leaves empty. */
const containerHeader = 20;

function endAlike(a: Run, b: Run): boolean {
  if (a.trace.status !== b.trace.status) return false;
  if (a.trace.status !== 'ok') return failAlike(a, b);
  const [left, right] = [a, b].map(({ container }) => container?.subarray(containerHeader));
  if (left && right) return sameBytes(left, right);
  return textAt(a, a.trace.steps.length - 1) === textAt(b, b.trace.steps.length - 1);
}

/** The rows at which the runs may part, each with the steps whose texts tell; none if a failure does. */
function* suspects(a: Run, b: Run, steps: StepPair[]): Generator<[number, [number, number]?]> {
  const mixed = areMixed(a, b);
  let [atA, atB] = [-1, -1];
  let isDue = true;
  for (const [index, pair] of steps.entries()) {
    if (pair.milestone) return;
    const [left, right] = [a.trace.steps[pair.a ?? -1], b.trace.steps[pair.b ?? -1]];
    [atA, atB] = [pair.a ?? atA, pair.b ?? atB];
    if (!left?.failed !== !right?.failed || (left?.failed && !failAlike(a, b))) yield [index];
    isDue ||= Boolean(left?.changed || right?.changed);
    // One may begin later, end sooner, or leave a pass out of its log.
    if (!isDue || (mixed && !(left && right))) continue;
    isDue = false;
    yield [index, [atA, atB]];
  }
}

function findParting(a: Run, b: Run, steps: StepPair[]): number | null {
  for (const [index, at] of suspects(a, b, steps))
    if (!at || textAt(a, at[0]) !== textAt(b, at[1])) return index;
  return null;
}

/** Two releases always differ in their version and attributes, which the plain form leaves out. */
async function findPlainParting(
  a: Run,
  b: Run,
  steps: StepPair[],
  signal?: AbortSignal,
): Promise<number | null> {
  for (const [index, at] of suspects(a, b, steps)) {
    if (!at) return index;
    if (textAt(a, at[0]) === textAt(b, at[1])) continue;
    const [left, right] = [await plainIR(a, at[0], signal), await plainIR(b, at[1], signal)];
    if (left.text !== right.text) return index;
  }
  return null;
}

export function compareRuns(a: Run, b: Run): Comparison {
  const steps = pairSteps(a, b);
  const madeIR = { a: hasIR(a, a.trace.steps.length - 1), b: hasIR(b, b.trace.steps.length - 1) };
  // A log or DXC does not tell which registers were implicit.
  const tablesOf = ({ trace }: Run): Tables =>
    areMixed(a, b)
      ? { ...trace, bindings: trace.bindings.map((row) => ({ ...row, implicit: false })) }
      : trace;
  return {
    same: endAlike(a, b),
    steps,
    parting: findParting(a, b, steps),
    madeIR,
    tables: compareTables(tablesOf(a), tablesOf(b)),
  };
}

async function readBack({ engine, container }: Run, signal?: AbortSignal): Promise<string> {
  if (!container) return '';
  const files = [{ name: 'result.dxil', content: container }];
  return (await engine.compile({ files }, { quiet: true, signal })).trace.output;
}

/** For one module, llc writes other bytes than Clang does. */
async function holdOneProgram(a: Run, b: Run, signal?: AbortSignal): Promise<boolean> {
  if (describeOutcome(a) !== describeOutcome(b)) return false;
  const text = await readBack(a, signal);
  return text !== '' && text === (await readBack(b, signal));
}

/** `compareRuns`, and what takes the engine. Runs of two compilers part where their plain forms do. */
export async function compareInFull(
  a: Run,
  b: Run,
  settings: RunSettings = {},
): Promise<FullComparison> {
  const comparison = compareRuns(a, b);
  const { same, steps, parting, tables } = comparison;
  const mixed = areMixed(a, b);
  const agree = mixed && parting === null && tables.length === 0;
  return {
    ...comparison,
    same: same || (agree && (await holdOneProgram(a, b, settings.signal))),
    parting: mixed ? await findPlainParting(a, b, steps, settings.signal) : parting,
    operations: await compareOperations(a, b, settings.signal),
    values: await compareValues(a, b, settings),
  };
}
