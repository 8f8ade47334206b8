// One side of the diff. Its lines may be a function's only, or of the plain form; the rest of the page counts exact lines.

import type { Run } from '../../sdk/browser.ts';
import type { Place } from './provider.ts';

export interface Side {
  run: Run;
  step: number;
  text: string;
  /** The lines of the module above `text`. */
  offset: number;
  /** In the plain form: for each line of the module, the exact line that it stands for, or 0. */
  exactLines?: number[];
}

/** The line of the exact text that a line of the side stands for; 0 if there is none. */
export function exactLine({ offset, exactLines }: Side, line: number): number {
  return exactLines ? (exactLines[line + offset - 1] ?? 0) : line + offset;
}

/** Undefined if the line stands for none of the exact text. */
export function placeIn(
  side: Side,
  line: number,
  spot: Pick<Place, 'column' | 'lineText' | 'word'>,
): Place | undefined {
  const [{ run, step, exactLines }, exact] = [side, exactLine(side, line)];
  return exact ? { ...spot, in: 'ir', run, step, line: exact, plain: !!exactLines } : undefined;
}

/** The lines of the side that stand for these exact ones. */
export function linesShowing(side: Side, exact: number[]): number[] {
  if (exact.length === 0) return [];
  const wanted = new Set(exact);
  const lines = side.text.replace(/\n$/, '').split('\n');
  return lines.flatMap((_, index) => (wanted.has(exactLine(side, index + 1)) ? [index + 1] : []));
}

/** The exact text from one line of the side to another, with what the plain form leaves out between them. */
export function exactText(side: Side, first: number, last: number): string {
  let [from, to] = [Infinity, 0];
  for (let line = first; line <= last; line++) {
    const exact = exactLine(side, line);
    if (exact > 0) [from, to] = [Math.min(from, exact), Math.max(to, exact)];
  }
  const lines = side.run.ir(side.step).split('\n');
  const isAll = first === 1 && last >= (side.exactLines?.length ?? Infinity);
  return (isAll ? lines : lines.slice(from - 1, to)).join('\n');
}
