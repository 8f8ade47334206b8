// The opening example's run was recorded by the build (scripts/opening.ts), so it shows before the engine is here.

import { effect, signal } from '@preact/signals';
import {
  replayingEngine,
  type CompileRequest,
  type Engine,
  type Transcript,
} from '../../sdk/browser.ts';
import { request as wanted, running } from '../state/index.ts';
import { engineReady } from './engine.ts';
import { examples, exampleWorkspace } from './examples.ts';
import { fingerprint } from './guard.ts';

const replay = signal<Engine | undefined>(undefined);

function isOpening(request: CompileRequest): boolean {
  const [first] = examples;
  return first !== undefined && fingerprint(request) === fingerprint(exampleWorkspace(first));
}

/** Resolves when the run is there, or the user has asked for another. */
export async function loadOpening(request: CompileRequest): Promise<void> {
  if (!isOpening(request)) return;
  const response = await fetch(new URL('../../engine/opening.json', import.meta.url));
  replay.value = replayingEngine((await response.json()) as Transcript, () => engineReady);
  await new Promise<void>((resolve) => {
    const stop = effect(() => {
      if (running.value && isOpening(wanted.value)) return;
      queueMicrotask(() => stop());
      resolve();
    });
  });
}

/** An engine that can compile `request` without the real one, if there is such. */
export function standIn(request: CompileRequest): Engine | undefined {
  return replay.value && isOpening(request) ? replay.value : undefined;
}
