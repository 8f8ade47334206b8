// The register map. It plays the implicit allocation, one resource at a time.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Allocation, RegisterMap } from '../../../sdk/browser.ts';
import { removalOf, stepTables } from '../../state/index.ts';
import { RemovedBy } from '../bindings/RemovedBy.tsx';
import { StepTables } from '../bindings/StepTables.tsx';
import type { Pane } from '../pane.ts';
import { Strip } from './Strip.tsx';
import './registers.css';

const turnMs = 1400;

interface PlayerProps {
  map: RegisterMap;
  /** How many resources have had their turn. */
  done: number;
  setDone: (done: number) => void;
}

/** A forecast counts the resources that are still to be removed, so it may find no room where the run does. */
function misfits({ name, register }: Allocation): boolean {
  const last = stepTables.value.value?.run.trace;
  if (register !== null || !last) return false;
  return (
    last.status !== 'ok' || last.bindings.some((one) => one.name === name && one.register === null)
  );
}

function Leaving({ map }: { map: RegisterMap }): VNode {
  const indexes = new Set(
    [...map.strips.flatMap(({ ranges }) => ranges), ...map.allocation].map(
      ({ binding }) => binding,
    ),
  );
  return (
    <>
      {[...indexes]
        .flatMap((index) => removalOf('bindings', index ?? undefined) ?? [])
        .map((row) => (
          <p key={row.index} class="muted">
            <span class="mono">{row.name || 'An unnamed resource'}</span> is <RemovedBy row={row} />
            , and then takes no register.
          </p>
        ))}
    </>
  );
}

function Player({ map: { allocation, forecast }, done, setDone }: PlayerProps): VNode {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    if (done >= allocation.length) return setPlaying(false);
    const timer = setTimeout(() => setDone(done + 1), turnMs);
    return () => clearTimeout(timer);
  }, [playing, done]);
  const wrong = allocation.map(misfits);
  const toggle = (): void => {
    if (!playing && done >= allocation.length) setDone(0);
    setPlaying(!playing);
  };
  const pick = (count: number): void => {
    setPlaying(false);
    setDone(count);
  };

  return (
    <section class="registers-player">
      <div class="row">
        <h3>{forecast ? 'The allocation to come' : 'Implicit allocation'}</h3>
        <button type="button" class="button small" onClick={toggle}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Resources allocated"
          max={allocation.length}
          value={done}
          onInput={(event) => pick(event.currentTarget.valueAsNumber)}
        />
      </div>
      <ol>
        {allocation.map(({ text, skipped, skippedCount }, index) => (
          <li key={index} class={index === done - 1 ? 'is-selected' : ''}>
            <button
              type="button"
              class={wrong[index] ? 'link error' : 'link'}
              aria-current={index === done - 1}
              onClick={() => pick(index + 1)}
            >
              {text}
            </button>
            {skipped.map(({ from, reason }) => (
              <div key={from} class="muted">
                {reason}
              </div>
            ))}
            {skippedCount > skipped.length && (
              <div class="muted">and {skippedCount - skipped.length} more gaps</div>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}

/** Opens on the first resource that does not fit, or else on the map as the step leaves it. */
function firstShown({ allocation, forecast }: RegisterMap): number {
  const misfit = allocation.findIndex(misfits);
  if (misfit >= 0) return misfit + 1;
  return forecast ? 0 : allocation.length;
}

function Strips({ map }: { map: RegisterMap }): VNode {
  const [picked, setPicked] = useState<{ map: RegisterMap; done: number }>();
  const done = picked?.map === map ? picked.done : firstShown(map);
  const turn: Allocation | undefined = map.allocation[done - 1];
  const waiting = new Set(map.allocation.slice(done).map(({ binding }) => binding));
  return (
    <div class="registers">
      <div class="stack">
        {map.strips.map((strip) => (
          <Strip key={`${strip.class} ${strip.space}`} {...{ strip, waiting, turn, misfits }} />
        ))}
        <Leaving map={map} />
        <p class="muted">
          Solid: explicit. Outlined: implicit. Round end: unbounded. Not to scale.
        </p>
      </div>
      {map.allocation.length > 0 && (
        <Player map={map} done={done} setDone={(count) => setPicked({ map, done: count })} />
      )}
    </div>
  );
}

function Registers(): VNode {
  return (
    <StepTables>
      {({ registers }) =>
        registers.strips.length > 0 ? (
          <Strips map={registers} />
        ) : (
          <p class="empty">No resource is bound at this step.</p>
        )
      }
    </StepTables>
  );
}

export default {
  id: 'registers',
  title: 'Register map',
  component: Registers,
} satisfies Pane;
