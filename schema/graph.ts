// The control flow of one function, across a step.

import type { SourcePlace } from './places.ts';

export type FlowChange = 'kept' | 'added' | 'removed';

/** A block's instructions in one step's text. Lines count from 1. */
export interface BlockLines {
  first: number;
  last: number;
  instructions: number;
}

export interface FlowBlock {
  /** Its label, or its number if it has none. */
  name: string;
  change: FlowChange;
  before?: BlockLines;
  after?: BlockLines;
  /** The opcode of its last instruction, such as `br` or `ret`. */
  end: string;
  /** The source lines of its instructions, each once. */
  source: SourcePlace[];
}

export interface FlowEdge {
  /** Indexes of blocks. */
  from: number;
  to: number;
  change: FlowChange;
  /** When it is taken: `true`, `false`, or cases of a switch. Empty for always. */
  label: string;
  /** It closes a loop. */
  back?: boolean;
}

export interface ControlFlow {
  /** Those that either side defines. `title` is the name demangled. */
  functions: { name: string; title: string }[];
  /** The function that is described; null if there is none. */
  name: string | null;
  blocks: FlowBlock[];
  edges: FlowEdge[];
}
