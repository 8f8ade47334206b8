// What the diff shows: which two texts, how much of them, and how.

import { computed, effect, signal } from '@preact/signals';
import { outline, type Edit, type Run } from '../../sdk/browser.ts';
import { preference } from '../session/storage.ts';
import {
  afterDrawing,
  milestone,
  opened,
  query,
  run,
  step,
  stepBefore,
  stepIndex,
} from '../state/index.ts';

export interface Side {
  run: Run;
  step: number;
  text: string;
  /** The lines of the module above `text`. */
  offset: number;
}

export interface Sides {
  /** Stays the same when only the source is edited. */
  id: string;
  before: Side;
  after: Side;
  /** There is only one text to show. */
  same: boolean;
  /** What makes the one text from the other, if that is the work of one step. */
  edits?: Edit[];
  /** What is left out when one function is shown. */
  outside?: { lines: number; changed: boolean };
}

export const sideBySide = preference('side-by-side', innerWidth >= 1800);
export const folded = preference('folded', true);
/** The only function to show; empty for the whole module. */
export const focusedFunction = signal('');
/** A step of another run to put on the old side, in place of the step before. */
export const against = signal<{ run: Run; step: number; label: string } | undefined>(undefined);

effect(() => {
  if (opened.value) focusedFunction.value = '';
});

const whole = computed<Sides | undefined>(() => {
  const [current, index] = [run.value, stepIndex.value];
  if (!current) return undefined;
  const side = (of: Run, at: number): Side => ({ run: of, step: at, text: of.ir(at), offset: 0 });
  const after = side(current, index);
  if (after.text === '') return undefined;
  const other = against.value ?? { run: current, step: stepBefore.value };
  const old = side(other.run, other.step);
  // The first IR reads better plain than as one long insertion.
  const before = old.text === '' && !against.value ? after : old;
  const same = before.text === after.text;
  const edits = same ? [] : against.value || milestone.value ? undefined : current.edits(index);
  return { id: (milestone.value ?? step.value)?.id ?? '', before, after, same, edits };
});

const outlines = query(async (signal) => {
  const of = whole.value;
  if (!of) return undefined;
  await afterDrawing(of.after.run, signal);
  const functionsOf = async ({ run, step, text }: Side): Promise<Functions> =>
    text === '' ? [] : (await outline(run, step, signal)).functions;
  const after = await functionsOf(of.after);
  return { of, after, before: of.same ? after : await functionsOf(of.before) };
});

type Functions = { name: string; first: number; last: number }[];

/** The functions that either side defines. */
export const functionNames = computed(() => {
  const { before = [], after = [] } = outlines.value.value ?? {};
  return [...new Set([...after, ...before].map(({ name }) => name))];
});

function cut(side: Side, functions: Functions, name: string): [Side, string[]] {
  const { first = 1, last = 0 } = functions.find((one) => one.name === name) ?? {};
  const rest = side.text.split('\n').slice(0, -1);
  const text = rest.splice(first - 1, last - first + 1).join('\n');
  return [{ ...side, text, offset: first - 1 }, rest];
}

export const sides = computed<Sides | undefined>(() => {
  const name = focusedFunction.value;
  if (name === '' || !whole.value) return whole.value;
  const found = outlines.value.value;
  if (!found || !functionNames.value.includes(name)) return whole.value;
  const [before, restBefore] = cut(found.of.before, found.before, name);
  const [after, restAfter] = cut(found.of.after, found.after, name);
  return {
    id: `${found.of.id} ${name}`,
    before,
    after,
    same: before.text === after.text,
    outside: { lines: restAfter.length, changed: restBefore.join('\n') !== restAfter.join('\n') },
  };
});
