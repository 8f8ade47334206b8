// What the source says and the IR does not. A run writes a list of these to `declarations.json`.

import type { Declared } from './places.ts';

export interface DeclaredType {
  /** As HLSL spells it. An array has an `element` in its place. */
  type?: string;
  element?: DeclaredType;
  members?: DeclaredMember[];
  /** These two are a matrix's. */
  rowMajor?: true | false;
  scalar?: string;
}

export interface DeclaredMember extends DeclaredType, Declared {
  name: string;
  /** The source gives its offset in the cbuffer. */
  pinned?: true | false;
  /** A bit-field in the same word as the member before it. */
  sharesWord?: boolean;
}

/** A subscript of a descriptor heap, as the source spells it. */
export interface DeclaredSubscript {
  type: string;
  index: string;
}

/** A resource. */
export interface Declaration extends Declared {
  name: string;
  /** Those of a cbuffer. */
  members?: DeclaredMember[];
  /** The T of a `ConstantBuffer<T>`. */
  whole?: DeclaredMember;
  subscript?: DeclaredSubscript;
}
