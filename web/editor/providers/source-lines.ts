// The line under the cursor lights its counterparts: a source line its instructions, and an instruction its
// source line. The choice then holds from step to step.

import { effect, signal } from '@preact/signals';
import { sourceMap, type SourcePlace } from '../../../sdk/browser.ts';
import { freshRun } from '../../session/runner.ts';
import {
  highlight,
  irCursor,
  opened,
  query,
  run,
  sourceCursor,
  stepIndex,
} from '../../state/index.ts';

// Each side has its own owner, so that the one with the cursor is not scrolled.
const [irOwner, sourceOwner] = ['lines in the IR', 'line in the source'];
// Source lines cost a second run, which is not worth starting between two keystrokes.
const settleMs = 150;

/** `reveal` is the side to scroll, once. */
const chosen = signal<{ place: SourcePlace; reveal?: 'ir' | 'source' } | undefined>(undefined);

effect(() => {
  if (opened.value) chosen.value = undefined;
});

effect(() => {
  const place = sourceCursor.value;
  if (place) chosen.value = { place, reveal: 'ir' };
});

query((abort) => {
  const [cursor, current] = [irCursor.value, run.peek()];
  if (!cursor || !current) return undefined;
  return sourceMap(current, cursor.step, abort).then((links) => {
    const place = links.find(({ irLine }) => irLine === cursor.line);
    if (!abort.aborted) chosen.value = place && { place, reveal: 'source' };
  });
});

async function light(abort: AbortSignal): Promise<void> {
  const [choice, current, step] = [chosen.value, freshRun(), stepIndex.value];
  if (!choice) return [irOwner, sourceOwner].forEach((owner) => highlight(owner));
  const { place, reveal } = choice;
  // While the user types there is no fresh run, and nothing should scroll when it comes.
  choice.reveal = undefined;
  if (!current) return;
  await new Promise((resolve) => setTimeout(resolve, reveal === 'source' ? 0 : settleMs));
  abort.throwIfAborted();
  const linesAt = async (index: number): Promise<number[]> =>
    (await sourceMap(current, index, abort).catch(() => []))
      .filter(({ file, line }) => file === place.file && line === place.line)
      .map(({ irLine }) => irLine);
  const [ir, irBefore] = await Promise.all([linesAt(step), step < 0 ? [] : linesAt(step - 1)]);
  abort.throwIfAborted();
  highlight(irOwner, { ir, irBefore, reveal: reveal === 'ir' });
  highlight(sourceOwner, {
    source: ir.length + irBefore.length > 0 ? [place] : [],
    reveal: reveal === 'source',
  });
}

query(light);
