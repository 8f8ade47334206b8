// Asks the engine for a step's tables (native/inspect/TablesCommand.cpp), with the earlier steps that it needs.

import type { RequestOf } from '../../schema/commands.ts';
import type { Tables } from '../../schema/tables.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import { whyUnlocated } from '../core/located.ts';
import { emptyTables } from '../core/recording.ts';
import type { Run } from '../core/run.ts';
import { findUnverified } from './verify.ts';

interface Answer {
  tables: Tables;
  /** The steps whose located twins would give a flag's cause its source line. */
  unplaced: number[];
}

/** What is known of a run. Answers are kept under the step that made their text. */
interface Memory {
  plain: Map<number, Answer>;
  located: Map<number, Tables>;
  /** The text of the reflection data in a container from DXC. */
  names?: Uint8Array;
}

const memories = new WeakMap<Run, Memory>();

function memoryOf(run: Run): Memory {
  const memory = memories.get(run) ?? { plain: new Map(), located: new Map() };
  memories.set(run, memory);
  return memory;
}

export function provideNames(run: Run, names: Uint8Array | undefined): void {
  memoryOf(run).names = names;
}

/** The last step up to `step` that changed the text; -1 if none did. */
export function lastChange({ trace }: Run, step: number): number {
  if (step !== -1 && !trace.steps[step]) throw new RangeError(`There is no step ${step}.`);
  while (step >= 0 && !trace.steps[step]?.changed) step--;
  return step;
}

/** In a run of HLSL, the text of a step before Clang's is source. */
export function hasIR(run: Run, step: number): boolean {
  const first = run.trace.options?.language === 'hlsl' ? run.indexOf('clang-codegen') : -1;
  return step >= (first ?? Infinity) && run.ir(step) !== '';
}

/** The steps that still have what the text of `now` has lost. */
function chooseSteps(run: Run, now: number): RequestOf<'tables'>['steps'] {
  const steps = run.trace.steps.slice(0, now + 1);
  const before = (...passes: string[]): number | undefined => {
    const index = steps.findIndex(({ pass, changed }) => changed && passes.includes(pass));
    return index < 0 ? undefined : index - 1;
  };
  const made = steps.findLastIndex(({ stage }) => stage === 'upgrade' || stage === 'frontend');
  return {
    now,
    // A step that still has the members which neither the source nor `unlowered` can give.
    first: run.declarations ? before('dxstep-heap-handles') : made === now ? undefined : made,
    packed: before('dxstep-texture-buffers'),
    unbound: before('dxstep-bind-unbounded', 'dxil-resource-implicit-binding'),
    unlowered: before('dxil-translate-metadata', 'dxil-op-lower'),
  };
}

async function ask(
  run: Run,
  now: number,
  located: number[],
  signal?: AbortSignal,
): Promise<Answer> {
  const tables = emptyTables();
  const files: Files = {};
  const steps = hasIR(run, now) ? chooseSteps(run, now) : {};
  for (const [name, step] of Object.entries(steps)) {
    if (step === undefined) continue;
    const needsLines = (name === 'now' || name === 'unlowered') && located.includes(step);
    Object.assign(files, await run.snapshot(name, step, needsLines, signal));
  }
  const { names } = memoryOf(run);
  if (names) [files['names.ll'], steps.names] = [names, now];
  if (run.declarations) files['declarations.json'] = run.declarations;
  if (run.container && now === lastChange(run, run.trace.steps.length - 1)) {
    files.container = run.container;
  }
  if (steps.now === undefined && !files.container) return { tables, unplaced: [] };

  const result = await run.engine.attempt(
    'tables',
    { steps },
    { files, signal, onEvent: (done) => Object.assign(tables, done) },
  );
  if (result.status === 'ok') return { tables, unplaced: result.value };
  tables.tablesNote = `the analysis of this step did not finish: ${result.message}`;
  return { tables, unplaced: [] };
}

/** Text that does not parse has no tables, so those of the last step that does stand in. */
async function orLastGood(
  run: Run,
  now: number,
  own: Answer,
  signal?: AbortSignal,
): Promise<Answer> {
  const bad = own.tables.tablesNote ? await findUnverified(run, now, signal) : undefined;
  if (!bad || bad.readable || !hasIR(run, bad.step - 1)) return own;
  const { container } = own.tables;
  const tablesNote = `${run.trace.steps[bad.step]?.id} left the IR ill-formed, so these are the tables from before that step`;
  const good = await unplacedTables(run, bad.step - 1, signal);
  return { tables: { ...good, ...(container && { container }), tablesNote }, unplaced: [] };
}

async function plainAnswer(run: Run, now: number, signal?: AbortSignal): Promise<Answer> {
  const { plain } = memoryOf(run);
  const answer =
    plain.get(now) ?? (await orLastGood(run, now, await ask(run, now, [], signal), signal));
  plain.set(now, answer);
  return answer;
}

/** The tables after a step, without the source lines that take a second run of the compiler. */
export async function unplacedTables(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<Tables> {
  return (await plainAnswer(run, lastChange(run, step), signal)).tables;
}

/** The tables after a step; -1 is the input. What cannot be had is left empty, with a `tablesNote`. */
export async function inspectStep(run: Run, step: number, signal?: AbortSignal): Promise<Tables> {
  signal?.throwIfAborted();
  const now = lastChange(run, step);
  const { tables, unplaced } = await plainAnswer(run, now, signal);
  if (unplaced.length === 0 || run.trace.status === 'limit') return tables;

  const { located } = memoryOf(run);
  if (!located.has(now) && (await run.located(signal))) {
    const placed = (await ask(run, now, unplaced, signal)).tables;
    const failed = placed.tablesNote !== tables.tablesNote;
    const lost = failed ? placed.tablesNote : (await whyUnlocated(run, signal))?.message;
    const tablesNote = tables.tablesNote ?? (lost && `source lines are missing: ${lost}`);
    located.set(now, { ...(failed ? tables : placed), ...(tablesNote && { tablesNote }) });
  }
  return located.get(now) ?? tables;
}
