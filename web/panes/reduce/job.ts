// The one reduction of the page. It has a worker of its own, and outlives the pane.

import { signal } from '@preact/signals';
import {
  reduce,
  requestDigest,
  type CompileRequest,
  type Engine,
  type LinkState,
  type ReduceOptions,
  type Reduction,
} from '../../../sdk/browser.ts';
import { engineReady } from '../../session/engine.ts';
import { messageOf } from '../../state/index.ts';

export interface Job {
  /** The digest of the files and options that it started from. */
  input?: string;
  /** A miscompile may show only with the inputs that it was found with. */
  extras?: LinkState['extras'];
  /** Present while it runs. */
  stop?: () => void;
  best?: Reduction;
  error?: string;
}

export const job = signal<Job>({});

export async function startJob(request: CompileRequest, options: ReduceOptions): Promise<void> {
  const controller = new AbortController();
  const { inputs, waveSize } = options;
  const extras = inputs || waveSize ? { run: { inputs, waveSize } } : undefined;
  const origin = { input: requestDigest(request), extras };
  const stop = (): void => controller.abort();
  const onProgress = (best: Reduction): void => void (job.value = { ...origin, stop, best });
  let engine: Engine | undefined;
  job.value = { ...origin, stop };
  try {
    engine = (await engineReady).fork();
    const { signal: stopped } = controller;
    job.value = {
      ...origin,
      best: await reduce(engine, request, { ...options, signal: stopped, onProgress }),
    };
  } catch (error) {
    const { best } = job.peek();
    job.value = controller.signal.aborted
      ? { ...origin, best }
      : { ...origin, best, error: messageOf(error) };
  } finally {
    engine?.close();
  }
}
