// What the lines of one step's text hold, and where they came from.

import type { SourcePoint } from './places.ts';

export interface Outline {
  functions: { name: string; first: number; last: number }[];
}

export interface SourceLink extends SourcePoint {
  irLine: number;
}

export interface Explanation {
  title: string;
  /** May be empty. */
  summary: string;
  /** `meaning` decodes a value that is packed, enumerated or unused. */
  operands: { name: string; value: string; meaning?: string }[];
}

export interface Operands {
  /** Calls and metadata nodes. */
  lines: (Explanation & { line: number })[];
  /** Target types, each with its text as the IR spells it. */
  types: (Explanation & { text: string })[];
}
