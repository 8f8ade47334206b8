// The control-flow graph of a function at a step.

import type { ControlFlow } from '../../schema/graph.ts';
import { remember } from '../core/remember.ts';
import type { Run } from '../core/run.ts';

export type * from '../../schema/graph.ts';

export interface ControlFlowOptions {
  /** The function. If it is absent or not there, the largest is described. */
  name?: string;
  /** The step that changes are marked against: by default, the one before. */
  before?: number;
  /** Give each block its source lines, which takes a second run. */
  lines?: boolean;
  signal?: AbortSignal;
}

/** The blocks and edges after a step, and those that it removed. The first IR has nothing marked. */
export function controlFlow(
  run: Run,
  step: number,
  { name, before = step - 1, lines = false, signal }: ControlFlowOptions = {},
): Promise<ControlFlow> {
  const old = before < -1 || run.ir(before) === '' ? step : before;
  return remember(run, `control-flow ${old} ${step} ${lines} ${name}`, signal, async (shared) => {
    const files = {
      ...(await run.snapshot('before', old, lines, shared)),
      ...(await run.snapshot('after', step, lines, shared)),
    };
    return run.engine.call('control-flow', { name }, { files, signal: shared });
  });
}
