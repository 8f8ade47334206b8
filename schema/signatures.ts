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
  /** Each output of a geometry shader has one. */
  stream?: number;
}

/**
 * What a geometry, hull, domain, mesh or amplification shader declares about itself. A field that the stage lacks is
 * absent. The words are HLSL's, and a number that DXIL does not define is `invalid`.
 */
export interface StageState {
  stage: string;
  /** Of a geometry shader: `point`, `line`, `triangle`, `lineadj`, `triangleadj` or `patch`. */
  inputPrimitive?: string;
  /** The streams that a geometry shader declares. */
  streams?: number[];
  instances?: number;
  inputControlPoints?: number;
  outputControlPoints?: number;
  domain?: string;
  partitioning?: string;
  /** In decimal, since it may have a fraction. */
  maxTessFactor?: string;
  /** Such as `triangle_cw`. A geometry shader's is `point list`, `line strip` or `triangle strip`. */
  outputTopology?: string;
  maxVertices?: number;
  maxPrimitives?: number;
  threads?: number[];
  /** In bytes. */
  payloadSize?: number;
}

export interface EntrySignatures {
  name: string;
  inputs: SignatureElement[];
  outputs: SignatureElement[];
  /** What a hull shader writes for the patch and a domain shader reads, or a mesh shader's outputs for each primitive. */
  patchConstants: SignatureElement[];
  state?: StageState;
}

export interface Signatures {
  /** The entry points that have any input, output or state. */
  entries: EntrySignatures[];
  /** The loads and stores that stock LLVM emitted with dummy operands, and without signatures. */
  dummyAccesses: number;
}
