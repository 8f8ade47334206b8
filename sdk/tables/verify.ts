// Finds the step that left the IR ill-formed (native/validate/Verify.cpp).

import type { Unverified } from '../../schema/validation.ts';
import { remember } from '../core/remember.ts';
import type { Run } from '../core/run.ts';
import { changedSteps, firstWhere } from '../core/search.ts';

function verify(run: Run, step: number, signal?: AbortSignal): Promise<Unverified | null> {
  return remember(run, `verify ${step}`, signal, async (shared) => {
    const files = { 'step.ll': run.ir(step) };
    const result = await run.engine.attempt('verify', {}, { files, signal: shared });
    return result.status === 'ok' ? result.value : null;
  });
}

/** Leaves the rest of a long run unread. */
const mostCharacters = 4_000_000;

/** The fault of each step after which the IR is ill-formed, even if a later step mends it. The optimizer's are trusted. */
export async function unverifiedSteps(
  run: Run,
  signal?: AbortSignal,
): Promise<Map<number, Unverified>> {
  const { steps, options } = run.trace;
  const faults = new Map<number, Unverified>();
  let characters = 0;
  for (const step of options?.language === 'log' ? [] : changedSteps(run, 0, steps.length)) {
    if (steps[step]?.stage === 'optimizer') continue;
    if ((characters += run.ir(step).length) > mostCharacters) break;
    const fault = await verify(run, step, signal);
    if (fault) faults.set(step, fault);
  }
  return faults;
}

/** The step from which on the IR is as bad as it is after `last`, with its fault; nothing if that verifies. */
export async function findUnverified(
  run: Run,
  last: number,
  signal?: AbortSignal,
): Promise<(Unverified & { step: number; lastLine?: number }) | undefined> {
  const steps = changedSteps(run, 0, last);
  const end = steps.at(-1);
  // The dumps of a log may be partial, or of another release.
  if (end === undefined || run.trace.options?.language === 'log') return undefined;
  const atEnd = await verify(run, end, signal);
  if (!atEnd) return undefined;
  const step = await firstWhere(steps, async (each) => {
    const fault = await verify(run, each, signal);
    return fault !== null && (atEnd.readable || !fault.readable);
  });
  return { ...((await verify(run, step, signal)) ?? atEnd), step, lastLine: atEnd.irLine };
}
