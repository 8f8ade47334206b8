// Keeps answers of the engine just built for the page: the opening example's run, and the names to complete.

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import examples from '../examples/index.json' with { type: 'json' };
import {
  createEngine,
  milestonesOf,
  outline,
  plainEdits,
  recordingEngine,
  vocabulary,
  type Transcript,
} from '../sdk/node.ts';
import { root } from './root.ts';

export async function recordOpening(): Promise<void> {
  const real = await createEngine();
  const transcript: Transcript = {};
  for (const { file, args } of examples.slice(0, 1)) {
    const content = await readFile(join(root, 'examples', file), 'utf8');
    const request = { files: [{ name: file, content }], args };
    const run = await recordingEngine(real, transcript).compile(request);
    for (const [step, { changed }] of run.trace.steps.entries()) {
      if (!changed) continue;
      await Promise.all([run.tables(step), outline(run, step), plainEdits(run, [step - 1, step])]);
    }
    for (const { first, last } of milestonesOf(run.trace.steps))
      await plainEdits(run, [first - 1, last]);
  }
  await writeFile(join(root, 'engine/vocabulary.json'), JSON.stringify(await vocabulary(real)));
  real.close();
  await writeFile(join(root, 'engine/opening.json'), JSON.stringify(transcript));
}
