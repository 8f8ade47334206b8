// The inputs and outputs of entry points.

/** One scalar, vector, matrix or array of a signature. */
export interface SignatureElement {
  /** What `loadInput` and `storeOutput` call it. */
  id: number;
  semantic: string;
  /** The semantic index of each register that it takes. */
  indices: number[];
  /** LLVM's name for the system value, such as `Position`; null for a semantic of the user's own. */
  systemValue: string | null;
  /** The type of a component, such as `float`. */
  type: string;
  /** Its first register; null for an element that has none, such as `SV_Depth`. */
  register: number | null;
  /** The components that it takes, such as `zw`. */
  mask: string;
  /** Those of them that the shader reads or writes. */
  used: string;
  /** Such as `LinearCentroid`; null where nothing is interpolated. */
  interpolation: string | null;
}

export interface EntrySignatures {
  name: string;
  inputs: SignatureElement[];
  outputs: SignatureElement[];
  /** Only other compilers' tessellation and mesh shaders have these. */
  patchConstants: SignatureElement[];
}

export interface Signatures {
  /** The entry points that have any input or output. */
  entries: EntrySignatures[];
  /** The loads and stores that stock LLVM emitted with dummy operands, and without signatures. */
  dummyAccesses: number;
}
