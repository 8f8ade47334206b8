// How one step's text becomes the next one's.

/** Replaces `remove` lines at `at` (from 0, in the text before the step) with `insert`. */
export interface Edit {
  at: number;
  remove: number;
  insert: string[];
}

/** A text in which metadata kept its numbers (native/pipeline/ModuleText.h). */
export interface Draft {
  /** The text ends with a line for each of this many nodes. */
  nodes: number;
  /** The nodes that each part of the text reaches. Part 0 starts a draft; a missing part stays as it was. */
  reached: Record<number, number[]>;
}
