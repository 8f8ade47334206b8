// Chooses the pixel, vertex or thread that the debugger follows.

import type { VNode } from 'preact';
import {
  runSettingsFromJson,
  type Execution,
  type SavedRunSettings,
} from '../../../sdk/browser.ts';
import { save, saved } from '../../session/run-settings.ts';

type Stage = Execution['stage'];

export const laneNames = { compute: 'thread', vertex: 'vertex', pixel: 'pixel' } as const;

/** The saved lane, as a shader of that stage takes it. A compute shader's pixel is the thread of that number. */
export function laneOf(
  stage: Stage,
  { thread, pixel, vertex }: SavedRunSettings,
): SavedRunSettings {
  const [x, y] = pixel ?? thread ?? [0, 0];
  if (stage === 'compute') return { thread: thread ?? [x, y, 0] };
  if (stage === 'pixel') return { pixel: [x, y] };
  return pixel ? { pixel } : { vertex: vertex ?? 0 };
}

function describe({ stage, threads, groups, draw, pictures }: Execution): {
  at: number[];
  counts: number[];
} {
  const { thread = [], pixel = [], vertex } = laneOf(stage, saved.value);
  if (stage === 'compute')
    return { at: thread, counts: threads.map((size, axis) => size * (groups[axis] ?? 1)) };
  if (stage === 'vertex')
    return { at: [vertex ?? draw?.nearestVertex ?? 0], counts: [draw?.vertices ?? 0] };
  return { at: pixel, counts: [pictures?.[0]?.width ?? 1, pictures?.[0]?.height ?? 1] };
}

export function LanePicker({ execution }: { execution: Execution }): VNode {
  const name = laneNames[execution.stage];
  const { at, counts } = describe(execution);
  const choose = (axis: number, value: number): void => {
    const next = runSettingsFromJson({ [name]: name === 'vertex' ? value : at.with(axis, value) });
    if (next[name] !== undefined) save({ thread: undefined, pixel: undefined, [name]: next[name] });
  };
  return (
    <div
      class="row"
      role="group"
      aria-label={name === 'thread' ? 'SV_DispatchThreadID' : `The ${name}`}
    >
      <h3 class="run-lane">{name}</h3>
      {counts.map(
        (count, axis) =>
          (axis === 0 || count > 1 || at[axis] !== 0) && (
            <label key={axis} class="field">
              {name === 'vertex' ? 'number' : 'xyz'[axis]}
              <input
                class="input run-axis"
                type="number"
                min={0}
                max={count - 1}
                value={at[axis]}
                onInput={(event) => choose(axis, event.currentTarget.valueAsNumber)}
              />
            </label>
          ),
      )}
      <span class="muted">of {counts.join(' × ')}</span>
    </div>
  );
}
