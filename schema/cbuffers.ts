// The layout of a step's cbuffers.

import type { Declared } from './places.ts';

export interface ByteRange {
  offset: number;
  size: number;
}

export type ScalarKind = 'float' | 'int' | 'uint' | 'bool';

/** Where a bit-field lies in its word. Bit 0 is the lowest. */
export interface BitRange {
  first: number;
  width: number;
}

/** Offsets count from the start of the cbuffer. Inside an array, they are those of its first element. */
export interface CBufferValue extends ByteRange {
  type: string;
  kind: 'scalar' | 'vector' | 'matrix' | 'array' | 'struct';
  /** The components of a scalar or vector, and the bytes of each. IR alone knows no `uint` and no `bool`. */
  scalar?: ScalarKind;
  scalarSize?: number;
  /** A struct's fields. */
  members?: CBufferMember[];
  /** The elements of an array, or the stored vectors of a matrix. */
  element?: CBufferValue;
  count?: number;
  stride?: number;
  rowMajor?: true | false;
}

export type PackingRule =
  | 'first'
  | 'follows'
  | 'aligned'
  | 'row'
  | 'array'
  | 'matrix'
  | 'struct'
  | 'packoffset'
  | 'irregular';

export interface CBufferMember extends CBufferValue, Declared {
  name: string;
  rule: PackingRule;
  reason: string;
  /** For an `irregular` member: where DXC's rules put it. */
  expectedOffset?: number;
  /** A bit-field's `offset` and `size` are those of its word. */
  bits?: BitRange;
}

export interface CBufferLoad {
  /** In the step's text, from 1. */
  irLine: number;
  name: string;
  row: number;
  /** It fetches the whole row, of which `bytes` are used. */
  wholeRow: boolean;
  bytes: ByteRange[];
  /** With a run-time index, `row` and `bytes` are the first of `count` places. */
  indexed?: { stride: number; count: number };
}

export interface CBuffer {
  name: string;
  size: number;
  rows: number;
  /** The bytes of its rows that hold no member; null if the members are unknown. */
  wasted: number | null;
  members: CBufferMember[];
  loads: CBufferLoad[];
}
