// The one reduction of the page. It has a worker of its own, and outlives the pane.

import { signal } from '@preact/signals';
import {
  reduce,
  type CompileRequest,
  type Engine,
  type ReduceOptions,
  type Reduction,
} from '../../../sdk/browser.ts';
import { engineReady } from '../../session/engine.ts';
import { messageOf } from '../../state/index.ts';

export interface Job {
  /** Present while it runs. */
  stop?: () => void;
  best?: Reduction;
  error?: string;
}

export const job = signal<Job>({});

export async function startJob(request: CompileRequest, options: ReduceOptions): Promise<void> {
  const controller = new AbortController();
  const stop = (): void => controller.abort();
  const onProgress = (best: Reduction): void => void (job.value = { stop, best });
  let engine: Engine | undefined;
  job.value = { stop };
  try {
    engine = (await engineReady).fork();
    const { signal: stopped } = controller;
    job.value = {
      best: await reduce(engine, request, { ...options, signal: stopped, onProgress }),
    };
  } catch (error) {
    const { best } = job.peek();
    job.value = controller.signal.aborted ? { best } : { best, error: messageOf(error) };
  } finally {
    engine?.close();
  }
}
