// What one thread read and wrote, lit in the IR, the source and the cbuffer picture.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  runSettingsFromJson,
  type Access,
  type Execution,
  type Run,
  type Triple,
} from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { highlight } from '../../state/index.ts';
import { CBufferPicture } from '../cbuffers/Picture.tsx';
import { save } from './settings.ts';

type Place = Pick<Access, 'irLine' | 'source'>;

function light(places: Place[], reveal = false): void {
  const ir = [...new Set(places.flatMap(({ irLine }) => irLine ?? []))];
  highlight('run', {
    ir,
    source: reveal ? places.flatMap(({ source }) => source ?? []) : [],
    reveal,
  });
}

export function PlaceLink({ place }: { place: Place }): VNode | null {
  if (place.irLine === null) return null;
  return (
    <button type="button" class="link run-line" onClick={() => light([place], true)}>
      Line {place.irLine}
    </button>
  );
}

function ThreadPicker({ thread, counts }: { thread: Triple; counts: number[] }): VNode {
  const choose = (axis: number, value: number): void => {
    const next = runSettingsFromJson({ thread: thread.with(axis, value) });
    if (next.thread) save(next);
  };
  return (
    <div class="row" role="group" aria-label="SV_DispatchThreadID">
      <h3>Thread</h3>
      {counts.map(
        (count, axis) =>
          (axis === 0 || count > 1 || thread[axis] !== 0) && (
            <label key={axis} class="field">
              {'xyz'[axis]}
              <input
                class="input run-axis"
                type="number"
                min={0}
                max={count - 1}
                value={thread[axis]}
                onInput={(event) => choose(axis, event.currentTarget.valueAsNumber)}
              />
            </label>
          ),
      )}
      <span class="muted">of {counts.join(' × ')}</span>
    </div>
  );
}

interface RowProps {
  access: Access;
  selected: boolean;
  onSelect: () => void;
}

function Row({ access, selected, onSelect }: RowProps): VNode {
  const { action, resource, register, offset, values, reach } = access;
  return (
    <tr class={selected ? 'is-selected' : ''} onClick={onSelect}>
      <td>
        <button type="button" class="link" aria-pressed={selected}>
          {action}
        </button>
      </td>
      <td>{resource}</td>
      <td class="mono">{register ?? 'groupshared'}</td>
      <td class="mono number">{action === 'counter' ? '' : offset}</td>
      <td class="mono">
        {values.join(', ')} {reach !== 'in bounds' && <span class="chip warning">{reach}</span>}
      </td>
    </tr>
  );
}

interface Props {
  run: Run;
  execution: Execution;
  thread: Triple;
}

export function Accesses({ run, execution, thread }: Props): VNode {
  const { accesses, moreAccesses, threads, groups } = execution;
  const [picked, setPicked] = useState<Access>();
  const selected = accesses.find((access) => access === picked);
  const lit = selected ? [selected] : accesses;
  useEffect(() => {
    light(lit, selected !== undefined);
    return (): void => light([]);
  }, [accesses, selected]);
  const cbuffers = run.trace.cbuffers.filter(({ name }) =>
    accesses.some(({ cbuffer }) => cbuffer === name),
  );

  return (
    <>
      <ThreadPicker
        thread={thread}
        counts={threads.map((size, axis) => size * (groups[axis] ?? 1))}
      />
      {accesses.length === 0 ? (
        <p class="empty">This thread made no access.</p>
      ) : (
        <div class="run-scroll">
          <table class="table run-accesses">
            <TableHead columns={['Access', 'Resource', 'Register', ['Byte', 'number'], 'Value']} />
            <tbody>
              {accesses.map((access, index) => (
                <Row
                  key={index}
                  access={access}
                  selected={access === selected}
                  onSelect={() => setPicked(access === selected ? undefined : access)}
                />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {moreAccesses && <p class="muted">These are its first {accesses.length} accesses.</p>}
      {cbuffers.map((cbuffer) => (
        <div key={cbuffer.name}>
          <h3>{cbuffer.name}</h3>
          <CBufferPicture
            cbuffer={cbuffer}
            lit={lit.flatMap(({ offset, size, cbuffer: name }) =>
              offset !== null && name === cbuffer.name ? { offset, size } : [],
            )}
          />
        </div>
      ))}
    </>
  );
}
