// A cbuffer as rows of 16 bytes.

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ByteRange, CBuffer, CBufferMember } from '../../../sdk/browser.ts';
import { layOutCells, rowBytes, rowOf, splitByRow, type Cell } from './cells.ts';
import './cbuffers.css';

interface Props {
  cbuffer: CBuffer;
  /** The bytes to light. */
  lit?: ByteRange[];
  onPoint?: (member: CBufferMember) => void;
}

const tones = ['cbuffer', 'srv', 'uav', 'sampler', 'ours'];

/** A member of more rows than this has its middle folded. */
const longRun = 8;

/** Runs of rows: those with `folded` are the middle of one long member. */
function foldRows(rows: Cell[][]): { from: number; to: number; folded: boolean }[] {
  const runs = [];
  const ownerOf = (row: number): number | undefined => rows[row]?.[0]?.owner;
  for (let from = 0, to = 0; from < rows.length; from = to) {
    while (to < rows.length && ownerOf(to) === ownerOf(from)) to++;
    if (to - from <= longRun) runs.push({ from, to, folded: false });
    else {
      runs.push({ from, to: from + 3, folded: false });
      runs.push({ from: from + 3, to: to - 1, folded: true });
      runs.push({ from: to - 1, to, folded: false });
    }
  }
  return runs;
}

const columnsOf = ({ offset, size }: ByteRange): string =>
  `${(offset % rowBytes) + 1} / span ${size}`;

export function CBufferPicture({ cbuffer, lit = [], onPoint }: Props): VNode {
  const rows = useMemo(() => layOutCells(cbuffer), [cbuffer]);
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const lights = new Map<number, ByteRange[]>();
  for (const piece of lit.flatMap(splitByRow)) {
    lights.set(rowOf(piece), [...(lights.get(rowOf(piece)) ?? []), piece]);
  }

  const drawRow = (row: number): VNode => (
    <div key={row} class="cbuffers-row" data-row={row}>
      <span class="mono muted">c{row}</span>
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
              {name} +{index * 4}
            </span>
          ))}
        </div>
      </div>
      {foldRows(rows).flatMap(({ from, to, folded }) => {
        const run = Array.from({ length: to - from }, (_, index) => from + index);
        if (!folded || unfolded.includes(from)) return run.map(drawRow);
        const hidden = run.filter((row) => lights.has(row));
        const fold = (
          <button
            key={`fold ${from}`}
            type="button"
            class={hidden.length > 0 ? 'link cbuffers-fold is-selected' : 'link cbuffers-fold'}
            onClick={() => setUnfolded([...unfolded, from])}
          >
            Show c{from} to c{to - 1}
          </button>
        );
        return hidden.length <= 2 ? [fold, ...hidden.map(drawRow)] : [fold];
      })}
    </div>
  );
}
