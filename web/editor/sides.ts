// What the diff shows: which two texts, in which form, and how much of them.

import { computed, effect, signal } from '@preact/signals';
import { outline, plainEdits, plainIR, type Edit, type Run } from '../../sdk/browser.ts';
import { preference } from '../session/storage.ts';
import {
  afterDrawing,
  milestone,
  opened,
  plain,
  query,
  run,
  step,
  stepBefore,
  stepIndex,
} from '../state/index.ts';
import type { Side } from './side.ts';

export interface Sides {
  /** Stays the same when only the source is edited. */
  id: string;
  before: Side;
  after: Side;
  /** There is only one text to show. */
  same: boolean;
  /** What makes the one text from the other, where the engine has worked that out. */
  edits?: Edit[];
  /** What is left out when one function is shown. */
  outside?: { lines: number; changed: boolean };
  /** The exact texts differ, and these do not. */
  hidesChange?: boolean;
  /** Why these are the exact texts, although the plain form is asked for. */
  fallback?: string;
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

const exact = computed<Sides | undefined>(() => {
  const [current, index] = [run.value, stepIndex.value];
  if (!current) return undefined;
  const side = (of: Run, at: number): Side => ({ run: of, step: at, text: of.ir(at), offset: 0 });
  const after = side(current, index);
  if (after.text === '') return undefined;
  const other = against.value ?? { run: current, step: stepBefore.value };
  const old = side(other.run, other.step);
  // The first IR reads better by itself than as one long insertion.
  const before = old.text === '' && !against.value ? after : old;
  const same = before.text === after.text;
  const edits = same ? [] : against.value || milestone.value ? undefined : current.edits(index);
  return { id: (milestone.value ?? step.value)?.id ?? '', before, after, same, edits };
});

export const hasText = computed(() => exact.value !== undefined);

type Functions = { name: string; first: number; last: number }[];

/** The sides in the form that is asked for, with the functions of each. */
interface Formed {
  of: Sides;
  isPlain: boolean;
  whole: Sides;
  before: Functions;
  after: Functions;
}

async function inExactForm(of: Sides, signal: AbortSignal): Promise<Formed> {
  const functionsOf = async ({ run, step, text }: Side): Promise<Functions> =>
    text === '' ? [] : (await outline(run, step, signal)).functions;
  const after = await functionsOf(of.after);
  const before = of.same ? after : await functionsOf(of.before);
  return { of, isPlain: false, whole: of, before, after };
}

async function inPlainForm(of: Sides, signal: AbortSignal): Promise<Formed> {
  const now = await plainIR(of.after.run, of.after.step, signal);
  // What stands before Clang's step is source, if anything.
  const isFirst = of.after.run.indexOf('clang-codegen') === of.after.step && !against.peek();
  if (isFirst && !now.fallback && !of.same)
    return inPlainForm({ ...of, before: of.after, same: true }, signal).then((one) => ({
      ...one,
      of,
    }));
  const old = of.same ? now : await plainIR(of.before.run, of.before.step, signal);
  const fallback = now.fallback ?? old.fallback;
  if (fallback) return { of, isPlain: true, whole: { ...of, fallback }, before: [], after: [] };
  const same = old.text === now.text;
  const edits =
    of.before.run === of.after.run
      ? await plainEdits(of.after.run, [of.before.step, of.after.step], signal)
      : undefined;
  const whole = {
    id: of.id,
    before: { ...of.before, text: old.text, exactLines: old.exactLines },
    after: { ...of.after, text: now.text, exactLines: now.exactLines },
    same,
    edits,
    hidesChange: same && !of.same,
  };
  return { of, isPlain: true, whole, before: old.functions, after: now.functions };
}

const formed = query((signal) => {
  const [of, form] = [exact.value, plain.value ? inPlainForm : inExactForm];
  return of && afterDrawing(of.after.run, signal).then(() => form(of, signal));
});

/** The functions that either side defines. */
export const functionNames = computed(() => {
  const { before = [], after = [] } = formed.value.value ?? {};
  return [...new Set([...after, ...before].map(({ name }) => name))];
});

function cut(side: Side, functions: Functions, name: string): [Side, string[]] {
  const { first = 1, last = 0 } = functions.find((one) => one.name === name) ?? {};
  const rest = side.text.split('\n').slice(0, -1);
  const text = rest.splice(first - 1, last - first + 1).join('\n');
  return [{ ...side, text, offset: first - 1 }, rest];
}

/** What has to wait for the engine. The last answer stays on show until the next is there. */
const awaited = computed(() => {
  const found = formed.value.value;
  return plain.value || functionNames.value.includes(focusedFunction.value) ? found : undefined;
});

export const sides = computed<Sides | undefined>(() => {
  const [name, found] = [focusedFunction.value, awaited.value];
  if (!exact.value) return undefined;
  if (!found) return plain.value && formed.value.loading ? undefined : exact.value;
  if (!functionNames.value.includes(name)) return found.whole;
  const [before, restBefore] = cut(found.whole.before, found.before, name);
  const [after, restAfter] = cut(found.whole.after, found.after, name);
  return {
    id: `${found.of.id} ${name}`,
    before,
    after,
    same: before.text === after.text,
    hidesChange: found.whole.hidesChange,
    outside: { lines: restAfter.length, changed: restBefore.join('\n') !== restAfter.join('\n') },
  };
});

/** Whether `sides` are those of the selected step, in the form that is asked for. */
export const sidesAreCurrent = computed(() => {
  const found = awaited.value;
  return !found || (found.of === exact.value && found.isPlain === plain.value);
});
