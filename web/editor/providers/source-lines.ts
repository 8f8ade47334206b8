// The line under the cursor lights its counterparts: a source line its instructions, and an instruction its
// source line. The choice then holds from step to step.

import { effect } from '@preact/signals';
import { sourceMap } from '../../../sdk/browser.ts';
import { freshRun } from '../../session/runner.ts';
import {
  byMilestone,
  chosenLine,
  highlight,
  irCursor,
  offerPane,
  query,
  run,
  sourceCursor,
  stepBefore,
  stepIndex,
} from '../../state/index.ts';
import type { EditorProvider } from '../provider.ts';

// Each side has its own owner, so that the one with the cursor is not scrolled.
const [irOwner, sourceOwner] = ['lines in the IR', 'line in the source'];
// Source lines cost a second run, which is not worth starting between two keystrokes.
const settleMs = 150;

effect(() => {
  const place = sourceCursor.value;
  if (place) chosenLine.value = { place, reveal: 'ir' };
});

query((abort) => {
  const [cursor, current] = [irCursor.value, run.peek()];
  if (!cursor || !current) return undefined;
  return sourceMap(current, cursor.step, abort).then((links) => {
    const place = links.find(({ irLine }) => irLine === cursor.line);
    if (!abort.aborted) chosenLine.value = place && { place, reveal: 'source' };
  });
});

async function light(abort: AbortSignal): Promise<void> {
  const [choice, current] = [chosenLine.value, freshRun()];
  const [step, before] = [stepIndex.value, stepBefore.value];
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
  const [ir, irBefore] = await Promise.all([linesAt(step), step < 0 ? [] : linesAt(before)]);
  abort.throwIfAborted();
  highlight(irOwner, { ir, irBefore, reveal: reveal === 'ir' });
  highlight(sourceOwner, {
    source: ir.length + irBefore.length > 0 ? [place] : [],
    reveal: reveal === 'source',
  });
}

query(light);

export default {
  click(place) {
    if (place.in === 'source' && byMilestone.value) offerPane('line');
  },
} satisfies EditorProvider;
