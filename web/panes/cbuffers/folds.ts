// Which rows of a picture are folded away: the middle of a long member, but never a row that is loaded.

import type { CBufferLoad } from '../../../sdk/browser.ts';
import { bytesOf, rowOf, splitByRow, type Cell } from './cells.ts';

/** A member of more rows than this has its middle folded. */
const longRun = 8;

/** A run-time index over more places than this does not keep them all in view. */
const manyPlaces = 64;

export function isFarReaching({ indexed }: CBufferLoad): boolean {
  return (indexed?.count ?? 1) > manyPlaces;
}

export function rowsLoadedBy(load: CBufferLoad): number[] {
  return [load.row, ...bytesOf(load).flatMap(splitByRow).map(rowOf)];
}

export interface Stretch {
  rows: number[];
  folded: boolean;
}

export function foldRows(rows: Cell[][], kept: Set<number>): Stretch[] {
  const stretches: Stretch[] = [];
  const ownerOf = (row: number): number | undefined => rows[row]?.[0]?.owner;
  for (let from = 0, to = 0; from < rows.length; from = to) {
    while (to < rows.length && ownerOf(to) === ownerOf(from)) to++;
    for (let row = from; row < to; row++) {
      const folded = to - from > longRun && row >= from + 3 && row < to - 1 && !kept.has(row);
      const last = stretches.at(-1);
      if (last?.folded === folded) last.rows.push(row);
      else stretches.push({ rows: [row], folded });
    }
  }
  // A fold takes the room of a row.
  return stretches.map(({ rows, folded }) => ({ rows, folded: folded && rows.length > 1 }));
}
