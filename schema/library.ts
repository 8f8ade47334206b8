// What a library's RDAT part says.

import type { RootSignature } from './container.ts';

export interface LibraryFunction {
  name: string;
  /** As `[shader]` spells it; null for a function that is no entry point. */
  stage: string | null;
  payloadBytes: number;
  attributeBytes: number;
  resources: string[];
  /** The optional features that it needs, as the flags are named. */
  features: string[];
  /** The functions that it calls and that the library does not define. */
  imports: string[];
}

export interface LibrarySubobject {
  name: string;
  /** As HLSL spells it, such as `TriangleHitGroup`. */
  type: string;
  /** Its fields, by kind, in their order. */
  numbers: number[];
  names: string[];
  rootSignature: RootSignature | null;
}

export interface Library {
  functions: LibraryFunction[];
  subobjects: LibrarySubobject[];
}
