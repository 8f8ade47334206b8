// A cbuffer, or an element of another buffer, as rows of 16 bytes.

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ByteRange, CBuffer, CBufferMember } from '../../../sdk/browser.ts';
import { layOutCells, rowBytes, rowOf, splitByRow } from './cells.ts';
import { foldRows, isFarReaching, rowsLoadedBy } from './folds.ts';
import './cbuffers.css';

interface Props {
  cbuffer: CBuffer;
  /** False for a structured or byte-address buffer, whose rows are only a way to draw it. */
  inRows?: boolean;
  /** The bytes that were read. They are lit, and never folded away. */
  lit?: ByteRange[];
  /** The bytes under the pointer. They are lit, and move no row. */
  pointed?: ByteRange[];
  onPoint?: (member: CBufferMember) => void;
}

const tones = ['cbuffer', 'srv', 'uav', 'sampler', 'ours'];

const columnsOf = ({ offset, size }: ByteRange): string =>
  `${(offset % rowBytes) + 1} / span ${size}`;

export function CBufferPicture(props: Props): VNode {
  const { cbuffer, inRows = true, lit = [], pointed = [], onPoint } = props;
  const rows = useMemo(() => layOutCells(cbuffer), [cbuffer]);
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const lights = new Map<number, ByteRange[]>();
  for (const piece of [...lit, ...pointed].flatMap(splitByRow)) {
    lights.set(rowOf(piece), [...(lights.get(rowOf(piece)) ?? []), piece]);
  }
  const [loaded, reached] = useMemo(
    () =>
      [false, true].map(
        (far) =>
          new Set(
            cbuffer.loads.filter((load) => isFarReaching(load) === far).flatMap(rowsLoadedBy),
          ),
      ) as [Set<number>, Set<number>],
    [cbuffer],
  );
  const kept = new Set([...loaded, ...lit.flatMap(splitByRow).map(rowOf)]);
  const labelOf = (row = 0): string => (inRows ? `c${row}` : `${row * rowBytes}`);
  const beyond = { offset: cbuffer.size, size: cbuffer.rows * rowBytes - cbuffer.size };

  const drawRow = (row: number): VNode => (
    <div key={row} class="cbuffers-row" data-row={row}>
      <span class="mono muted">{labelOf(row)}</span>
      <div class={cbuffer.members.length > 0 ? 'cbuffers-bytes is-known' : 'cbuffers-bytes'}>
        {rows[row]?.map((cell) => (
          <span
            key={cell.offset}
            class={`cbuffers-cell ${tones[cell.owner % tones.length]}`}
            style={{ gridColumn: columnsOf(cell) }}
            title={`${cell.label}: bytes ${cell.offset}–${cell.offset + cell.size - 1}`}
            onPointerEnter={() => onPoint?.(cell.member)}
          >
            <bdi>{cell.label}</bdi>
          </span>
        ))}
        {!inRows && beyond.size > 0 && row === rowOf(beyond) && (
          <span class="cbuffers-next" style={{ gridColumn: columnsOf(beyond) }}>
            ends at {cbuffer.size}
          </span>
        )}
        {lights.get(row)?.map((piece, index) => (
          <span
            key={`lit ${index}`}
            class="cbuffers-light"
            data-bytes={`${piece.offset}+${piece.size}`}
            style={{ gridColumn: columnsOf(piece) }}
          />
        ))}
      </div>
    </div>
  );

  return (
    <div class="cbuffers-picture" role="group" aria-label={`The rows of ${cbuffer.name}`}>
      <div class="cbuffers-row muted" aria-hidden="true">
        <span />
        <div class="cbuffers-ruler">
          {['x', 'y', 'z', 'w'].map((name, index) => (
            <span key={name}>
              {inRows && name} +{index * 4}
            </span>
          ))}
        </div>
      </div>
      {foldRows(rows, kept).flatMap(({ rows: run, folded }) => {
        const [from = 0] = run;
        if (!folded || unfolded.includes(from)) return run.map(drawRow);
        return (
          <button
            key={`fold ${from}`}
            type="button"
            class={
              run.some((row) => lights.has(row))
                ? 'link cbuffers-fold is-selected'
                : 'link cbuffers-fold'
            }
            onClick={() => setUnfolded([...unfolded, from])}
          >
            Show {labelOf(from)} to {labelOf(run.at(-1))}
            {run.some((row) => reached.has(row)) && ', which a run-time index may load'}
          </button>
        );
      })}
    </div>
  );
}
