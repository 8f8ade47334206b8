// How to add hovers and clicks to the editors. Every .ts file in providers/ is loaded at the start, so it may
// also set up effects; its default export, if it has one, is an EditorProvider.

import type { Run } from '../../sdk/browser.ts';

interface Spot {
  run: Run;
  /** From 1, in the whole file or exact module, even where the diff shows one function or the plain form. */
  line: number;
  /** These three are of the text as it is shown. */
  column: number;
  lineText: string;
  /** The identifier there, if any. In IR it includes its dots and its `@`, `%` or `!`. */
  word: string | undefined;
}

/** In the IR, `step` is the step whose text it is: an earlier one than the selected on the diff's old side. */
export type Place = Spot &
  ({ in: 'source'; file: string } | { in: 'ir'; step: number; plain: boolean });

/** All of it is plain text, and is escaped for you. */
export interface Hover {
  title: string;
  text?: string;
  /** A table; the first row is its heading. */
  rows?: string[][];
}

export interface EditorProvider {
  hover?(place: Place, signal: AbortSignal): Promise<Hover[]>;
  click?(place: Place): void;
}
