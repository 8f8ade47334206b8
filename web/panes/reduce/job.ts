// The one reduction of the page. It has a worker of its own, and outlives the pane.

import { signal } from '@preact/signals';
import {
  reduce,
  requestDigest,
  type CompileRequest,
  type Engine,
  type ReduceOptions,
  type Reduction,
} from '../../../sdk/browser.ts';
import { engineReady } from '../../session/engine.ts';
import { messageOf } from '../../state/index.ts';

export interface Job {
  /** The digest of the files and options that it started from. */
  input?: string;
  /** Present while it runs. */
  stop?: () => void;
  best?: Reduction;
  error?: string;
}

export const job = signal<Job>({});

export async function startJob(request: CompileRequest, options: ReduceOptions): Promise<void> {
  const controller = new AbortController();
  const input = requestDigest(request);
  const stop = (): void => controller.abort();
  const onProgress = (best: Reduction): void => void (job.value = { input, stop, best });
  let engine: Engine | undefined;
  job.value = { input, stop };
  try {
    engine = (await engineReady).fork();
    const { signal: stopped } = controller;
    job.value = {
      input,
      best: await reduce(engine, request, { ...options, signal: stopped, onProgress }),
    };
  } catch (error) {
    const { best } = job.peek();
    job.value = controller.signal.aborted
      ? { input, best }
      : { input, best, error: messageOf(error) };
  } finally {
    engine?.close();
  }
}
