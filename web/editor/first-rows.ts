// The rows of a folded diff, read off the engine's edits.

import type { Edit } from '../../sdk/browser.ts';

export interface Line {
  number: number;
  text: string;
}

export type Row = { hidden: number } | { changed: boolean; before?: Line; after?: Line };

/** The lines kept around a change, and the fewest that are worth a fold. */
export const folding = { contextLineCount: 2, minimumLineCount: 4 };

/** Only the bodies of functions are indented. */
export function isInFunction(text: string | undefined): boolean {
  return text?.startsWith('  ') ?? false;
}

function line(index: number, text: string | undefined): Line | undefined {
  return text === undefined ? undefined : { number: index + 1, text };
}

/** With `paired`, a removed line shares its row with an added one. */
function* allRows(lines: string[], edits: Edit[], paired: boolean): Generator<Row> {
  let [old, shift] = [0, 0];

  function* sameUntil(end: number): Generator<Row> {
    for (; old < end; old++) {
      yield { changed: false, before: line(old, lines[old]), after: line(old + shift, lines[old]) };
    }
  }

  function* foldUntil(end: number): Generator<Row> {
    const above = old === 0 ? 0 : folding.contextLineCount;
    const below = end === lines.length ? 0 : folding.contextLineCount;
    const hidden = end - old - above - below;
    if (hidden >= folding.minimumLineCount) {
      yield* sameUntil(old + above);
      yield { hidden };
      old += hidden;
    }
    yield* sameUntil(end);
  }

  for (const { at, remove, insert } of edits) {
    yield* foldUntil(at);
    const skipped = paired ? 0 : remove;
    for (let row = 0; row < Math.max(remove, skipped + insert.length); row++) {
      const added = row - skipped;
      yield {
        changed: true,
        before: row < remove ? line(at + row, lines[at + row]) : undefined,
        after: line(at + shift + added, insert[added]),
      };
    }
    old += remove;
    shift += insert.length - remove;
  }
  yield* edits.length > 0 ? foldUntil(lines.length) : sameUntil(lines.length);
}

export function diffRows(text: string, edits: Edit[], paired: boolean): Row[] {
  return [...allRows(text.split('\n').slice(0, -1), edits, paired)];
}

/** The row at which a diff opens, on a screen of `height` rows. */
export function openingRow(all: Row[], height: number): number {
  const hasChanges = all.some((row) => 'changed' in row && row.changed);
  const opening = all.findIndex(
    (row) =>
      'changed' in row &&
      (row.changed || !hasChanges) &&
      (isInFunction(row.before?.text) || isInFunction(row.after?.text)),
  );
  return opening < height / 3 ? 0 : Math.max(opening - folding.contextLineCount, 0);
}

/** As many from `start` on as fill `room`, where a long line wraps. */
export function rowsFrom(
  all: Row[],
  start: number,
  room: { rows: number; columns: number },
): Row[] {
  const rows: Row[] = [];
  let filled = 0;
  for (const row of all.slice(start, start + room.rows)) {
    rows.push(row);
    const lengths =
      'hidden' in row ? [] : [row.before, row.after].map((one) => one?.text.length ?? 0);
    filled += Math.ceil(Math.max(1, ...lengths) / room.columns);
    if (filled >= room.rows) break;
  }
  return rows;
}
