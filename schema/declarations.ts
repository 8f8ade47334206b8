// What the source says and the IR does not. A run writes a list of these to `declarations.json`.

import type { ResourceClass } from './bindings.ts';
import type { BitRange, ScalarKind } from './cbuffers.ts';
import type { Declared } from './places.ts';

export interface DeclaredType {
  /** As HLSL spells it. An array has an `element` in its place. */
  type?: string;
  element?: DeclaredType;
  members?: DeclaredMember[];
  /** These two are a matrix's. */
  rowMajor?: true | false;
  scalar?: string;
  /** What the components of a scalar, vector or matrix are. */
  numbers?: ScalarKind;
  /** Outside a cbuffer, Clang's own layout holds: these three and a member's `offset` give it. */
  size?: number;
  /** The elements of an array, the components of a vector, or the stored vectors of a matrix. */
  count?: number;
  scalarSize?: number;
}

export interface DeclaredMember extends DeclaredType, Declared {
  name: string;
  /** The source gives its offset in the cbuffer. */
  pinned?: true | false;
  /** A bit-field in the same word as the member before it. */
  sharesWord?: boolean;
  bits?: BitRange;
  /** In its struct. */
  offset?: number;
}

/** A resource. */
export interface Declaration extends Declared {
  name: string;
  /** Absent for a variable that has no binding of its own. */
  class?: ResourceClass;
  type: string;
  /** Those of a cbuffer. */
  members?: DeclaredMember[];
  /** The T of a `ConstantBuffer<T>`. */
  whole?: DeclaredMember;
  /** The T of a structured buffer, or each struct that a byte-address buffer is loaded or stored as. */
  elements?: DeclaredType[];
  /** For a subscript of a descriptor heap: its index, as the source spells it. */
  index?: string;
}
