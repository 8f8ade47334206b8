// Asks the engine about one step of a run.

import type { ReplyOf } from '../../schema/commands.ts';
import { remember } from '../core/remember.ts';
import type { Run } from '../core/run.ts';

/** Runs a command that reads the snapshot "step". */
export function askAboutStep<Name extends 'source-map' | 'operands' | 'resource-uses'>(
  run: Run,
  command: Name,
  step: number,
  { located, signal }: { located?: boolean; signal?: AbortSignal },
): Promise<ReplyOf<Name>> {
  return remember(run, `${command} ${step} ${located}`, signal, async (shared) => {
    const files = await run.snapshot('step', step, located, shared);
    return run.engine.call(command, {}, { files, signal: shared });
  });
}
