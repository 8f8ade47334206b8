// Draws the selected step while something shows the picture, and plays it.

import { batch, computed, effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { render, type Drawing, type Run, type RunSettings } from '../../sdk/browser.ts';
import { messageOf, opened, run, stepIndex } from '../state/index.ts';
import { hasPicture, runSettings, save, saved } from './run-settings.ts';

export interface Frame {
  /** It stays on show while the next is drawn, and while the source does not compile. */
  drawing?: Drawing;
  /** How many pixels each of its own stands for, along a side. */
  coarse: number;
  state: 'drawing' | 'done' | 'playing' | 'failed';
  error?: string;
}

const blank: Frame = { coarse: 1, state: 'drawing' };

export const frame = signal(blank);
export const playing = signal(false);
/** The control that playing moves. */
export const clock = computed(() =>
  frame.value.drawing?.controls.find(({ kind }) => kind === 'time'),
);

const watchers = signal(0);
const isWatched = computed(() => watchers.value > 0);
// Most steps change nothing, and need no new picture.
const text = computed(() => run.value?.ir(stepIndex.value));
/** What the last whole picture took, or would have. */
let costMs = Infinity;

/** For a component that shows the picture. */
export function useFrame(): Frame {
  useEffect(() => {
    watchers.value++;
    return (): void => void watchers.value--;
  }, []);
  return frame.value;
}

/** The link keeps the moment at which it stops. */
export function togglePlaying(): void {
  const time = clock.peek();
  batch(() => {
    if (playing.peek() && time)
      save({ values: { ...saved.peek().values, [time.name]: time.values.map(Number) } });
    playing.value = !playing.peek();
  });
}

async function draw(
  current: Run,
  settings: RunSettings,
  coarse: number,
  state: Frame['state'],
): Promise<void> {
  const started = performance.now();
  const drawing = await render(current, stepIndex.peek(), { ...settings, coarse });
  settings.signal?.throwIfAborted();
  const shrunk = drawing.draw ? coarse : 1;
  if (state !== 'drawing') costMs = (performance.now() - started) * shrunk ** 2;
  frame.value = { drawing, coarse: shrunk, state };
}

async function play(current: Run, settings: RunSettings): Promise<void> {
  const [time, started] = [clock.peek(), performance.now()];
  if (!time) return void (playing.value = false);
  const [from = 0, ...rest] = time.values.map(Number);
  const coarse = costMs < 80 ? 1 : costMs < 500 ? 2 : 4;
  const whole = costMs;
  for (;;) {
    const now = Number((from + (performance.now() - started) / 1000).toFixed(2));
    const values = { ...settings.values, [time.name]: [now, ...rest] };
    await draw(current, { ...settings, values }, coarse, 'playing');
    costMs = whole;
    await new Promise(requestAnimationFrame);
  }
}

let lastSettings: RunSettings | undefined;

async function paint(current: Run, given: RunSettings, signal: AbortSignal): Promise<void> {
  const settings = { ...given, signal };
  // From step to step the picture mostly stays the same, and a coarse one between would flicker.
  const patienceMs = given === lastSettings ? 500 : 80;
  lastSettings = given;
  try {
    if (playing.peek()) return await play(current, settings);
    frame.value = { ...frame.peek(), state: 'drawing' };
    const computes = current.trace.options?.profile?.startsWith('cs');
    if (costMs > patienceMs && !computes) await draw(current, settings, 4, 'drawing');
    await draw(current, settings, 1, 'done');
  } catch (error) {
    if (signal.aborted) return;
    const message =
      current.trace.status === 'ok' ? messageOf(error) : 'The shader does not compile.';
    frame.value = { ...frame.peek(), state: 'failed', error: message };
  }
}

effect(() => {
  if (!opened.value) return;
  costMs = Infinity;
  frame.value = blank;
  playing.value = false;
});

effect(() => {
  if (!isWatched.value || !hasPicture.value) return;
  const [current, settings] = [run.value, runSettings.value, text.value, playing.value];
  if (!current || !settings.engine) return;
  const controller = new AbortController();
  queueMicrotask(() => void paint(current, settings, controller.signal));
  return () => controller.abort();
});
