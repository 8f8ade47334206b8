// What one pixel, vertex or thread did, in order.

import type { SourcePlace, SourcePoint } from './places.ts';

export interface Place {
  /** The line in the step's text. */
  irLine: number | null;
  /** Only if `located` was asked for. */
  source: SourcePoint | null;
}

/** `variables` needs Clang's own IR, with debug information. */
export type TraceKind = 'instructions' | 'variables';

/** One instruction, run once. */
export interface Moment {
  /** An index into `places`. */
  place: number;
  /** Empty if it has none. */
  value: string;
}

export interface VariableValue {
  name: string;
  function: string;
  type: string;
  value: string;
}

/** One stay on a source line. */
export interface LineVisit extends SourcePlace {
  function: string;
  /** Those that it set. */
  variables: VariableValue[];
}

export interface LaneTrace {
  places: Place[];
  moments: Moment[];
  visits: LineVisit[];
  /** It went on beyond these. */
  truncated: boolean;
}
