// What is wrong with the result. A run brings its verdict; the rest is found while the page is idle.

import { computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import {
  describeDifference,
  givenInputs,
  listFindings,
  lookForMiscompile,
  placeErrors,
  runSettingsFromJson,
  unverifiedSteps,
  verdictOf,
  type ListedFinding,
  type ResultDifference,
  type Run,
  type RunSettings,
} from '../../sdk/browser.ts';
import { highlight, highlights } from './focus.ts';
import { query } from './query.ts';
import { run, running } from './run.ts';
import { stepIndex } from './step.ts';
import { extras } from './workspace.ts';

/** Of instructions for each step that is run: a small part of a second. */
const idleBudget = 2e6;
const longestLookedAt = 300_000;

/** Asks once the run has rested for `ms`, which leaves the engine to the tables and to the next edit. */
function whenIdle<Value>(
  ms: number,
  prepare: (current: Run) => (signal: AbortSignal) => Promise<Value>,
): ReadonlySignal<Value | undefined> {
  const answer = query((signal) => {
    const current = run.value;
    if (!current || running.value || current.trace.status === 'limit') return undefined;
    const ask = prepare(current);
    return new Promise((resolve) => setTimeout(resolve, ms)).then(async () => {
      signal.throwIfAborted();
      return { run: current, value: await ask(signal) };
    });
  });
  // An answer stands for as long as its run is on show.
  let last: { run: Run; value: Value } | undefined;
  return computed(() => {
    last = answer.value.value ?? last;
    if (last?.run !== run.value) last = undefined;
    return last?.value;
  });
}

// A copy, since the defects' lines may be all that changes.
const placed = whenIdle(200, (current) => async (signal) => ({
  ...(await placeErrors(current, signal)),
}));
const illFormed = whenIdle(1500, (current) => (signal) => unverifiedSteps(current, signal));

const saved = computed(() => runSettingsFromJson(extras.value.run));
const inputs = computed(() =>
  run.value && givenInputs(run.value) ? undefined : saved.value.inputs,
);
const waveSize = computed(() => saved.value.waveSize);

/** Those of the Run pane. */
export const runSettings = computed(() => ({ inputs: inputs.value, waveSize: waveSize.value }));

type Found = Pick<RunSettings, 'inputs' | 'waveSize'> & { culprit: ResultDifference };

const looked = whenIdle(700, (current) => {
  const settings = runSettings.value;
  return async (signal): Promise<Found | undefined> => {
    if (current.trace.output.length > longestLookedAt) return undefined;
    const culprit = await lookForMiscompile(current, { ...settings, budget: idleBudget, signal });
    return culprit ? { ...settings, culprit } : undefined;
  };
});

const searched = signal<{ run: Run; found: Found } | undefined>(undefined);

/** Takes the result of a full search, which may find what the idle look did not. */
export function noteMiscompile(
  of: Run,
  settings: RunSettings,
  culprit: ResultDifference | null,
): void {
  if (culprit) searched.value = { run: of, found: { ...settings, culprit } };
}

/** What the interpreter has shown of the run, and with which settings. */
export const miscompile = computed(() =>
  searched.value && searched.value.run === run.value ? searched.value.found : looked.value,
);

export const verdict = computed(() => {
  const known = run.value ? verdictOf(run.value.trace) : null;
  return known !== 'invalid' && miscompile.value ? 'miscompiled' : known;
});

export type ShownFinding = Omit<ListedFinding, 'kind'> & {
  kind: ListedFinding['kind'] | 'miscompile';
};

/** Their lines and steps come a moment after the run. */
export const findings = computed((): ShownFinding[] => {
  const { steps = [], defects, validation } = run.value?.trace ?? {};
  const known = listFindings({ validation: placed.value ?? validation, defects });
  const culprit = miscompile.value?.culprit;
  if (!culprit) return known;
  const { pass, step } = culprit;
  const message = `In the interpreter, ${pass} ${describeDifference(culprit)}`;
  const name = 'wrong value';
  return [...known, { kind: 'miscompile', name, message, blame: '', pass, step: steps[step]?.id }];
});

/** By the index of a step, a word for each kind of fault that it brings in. */
export const faultsByStep = computed(() => {
  const words = new Map<number, string[]>();
  const add = (step: number | undefined, word: string): void => {
    if (step !== undefined) words.set(step, [...new Set([...(words.get(step) ?? []), word])]);
  };
  for (const { kind, step = '' } of findings.value)
    if (kind !== 'repaired') add(run.value?.indexOf(step), kind);
  for (const step of illFormed.value?.keys() ?? []) add(step, 'ill-formed');
  return words;
});

/** Why the selected step's IR does not verify. */
export const stepFault = computed(() => illFormed.value?.get(stepIndex.value));

effect(() => {
  const [current, index] = [run.value, stepIndex.value];
  const isFinal = !current?.trace.steps.slice(index + 1).some(({ changed }) => changed);
  const lines = findings.value.flatMap(({ kind, step = '', stepLine, irLine }) => {
    if (kind === 'repaired') return [];
    return (current?.indexOf(step) === index && stepLine) || (isFinal && irLine) || [];
  });
  const ir = lines.concat(stepFault.value?.irLine ?? []);
  if (ir.length > 0 || highlights.peek().verdict?.ir?.length) highlight('verdict', { ir });
});
