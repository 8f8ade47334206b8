// Asks the engine about one step of a run, and remembers the latest answers.

import type { ReplyOf } from '../../schema/commands.ts';
import type { Run } from '../core/run.ts';

// Enough for every step that a story looks at.
const answersKept = 96;
const answers = new WeakMap<Run, Map<string, Promise<unknown>>>();

/** An answer is shared between callers, so none of them may abort it. A failure is not remembered. */
export function remember<Value>(run: Run, key: string, find: () => Promise<Value>): Promise<Value> {
  const known = answers.get(run) ?? new Map<string, Promise<unknown>>();
  answers.set(run, known);
  let answer = known.get(key);
  if (!answer) {
    answer = find();
    answer.catch(() => known.delete(key));
  }
  known.delete(key);
  known.set(key, answer);
  for (const oldest of known.keys()) {
    if (known.size <= answersKept) break;
    known.delete(oldest);
  }
  return answer as Promise<Value>;
}

/** Runs a command that reads the snapshot "step". */
export function askAboutStep<Name extends 'source-map' | 'operands' | 'resource-uses'>(
  run: Run,
  command: Name,
  step: number,
  located = false,
): Promise<ReplyOf<Name>> {
  return remember(run, `${command} ${step}`, async () =>
    run.engine.call(command, {}, { files: await run.snapshot('step', step, located) }),
  );
}
