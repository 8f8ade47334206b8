// How the shader is run and drawn, as the link keeps it.

import { batch, computed } from '@preact/signals';
import {
  drawsPicture,
  forPicture,
  givenInputs,
  partnersOf,
  runSettingsFromJson,
  type Engine,
  type Pair,
  type RunSettings,
  type SavedRunSettings,
} from '../../sdk/browser.ts';
import { engine, extras, run, selectPane, setExtra } from '../state/index.ts';

export const saved = computed(() => runSettingsFromJson(extras.value.run));

export function save(change: SavedRunSettings): void {
  const next = { ...saved.peek(), ...change };
  setExtra('run', Object.values(next).some((value) => value !== undefined) ? next : undefined);
}

/** Closes the debugger. */
export const noLane = { thread: undefined, pixel: undefined, vertex: undefined, stop: undefined };

export function debugPixel(pixel: Pair): void {
  batch(() => {
    save({ ...noLane, stop: saved.peek().stop, pixel });
    selectPane('run');
  });
}

export const hasPicture = computed(() => run.value !== undefined && drawsPicture(run.value));

let second: Engine | undefined;

/** Pictures have a worker of their own, so that no edit waits for one. */
const painter = computed(() => (hasPicture.value ? (second ??= engine.value?.fork()) : undefined));

// As text, it stays the same while only the debugger moves.
const chosen = computed(() => JSON.stringify({ ...saved.value, ...noLane }));

export const runSettings = computed<RunSettings>(() => {
  const current = run.value;
  const { inputs, partner, ...rest } = JSON.parse(chosen.value) as SavedRunSettings;
  if (!current) return {};
  const settings: RunSettings = {
    ...rest,
    inputs: givenInputs(current) ?? inputs,
    // The entry point that was chosen may be gone.
    partner:
      partner && !partnersOf(current).some(({ name }) => name === partner) ? undefined : partner,
    engine: painter.value,
  };
  return hasPicture.value ? forPicture(current, settings) : settings;
});
