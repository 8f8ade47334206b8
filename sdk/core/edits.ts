// What a step does to the lines of a text.

import type { Edit } from '../../schema/edits.ts';

// Past this many, one pass over the lines is quicker than a splice for each edit.
const fewChanges = 256;

/** Returns how many lines it removed and inserted. */
export function applyEdits(lines: string[], edits: Edit[]): number {
  const changes = edits.reduce((sum, { remove, insert }) => sum + remove + insert.length, 0);
  if (changes <= fewChanges) {
    for (const { at, remove, insert } of edits.toReversed()) lines.splice(at, remove, ...insert);
    return changes;
  }
  const old = lines.splice(0);
  let next = 0;
  for (const { at, remove, insert } of [...edits, { at: old.length, remove: 0, insert: [] }]) {
    while (next < at) lines.push(old[next++] as string);
    for (const line of insert) lines.push(line);
    next += remove;
  }
  return changes;
}
