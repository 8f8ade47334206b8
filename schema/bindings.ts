// A step's resources, and the registers that they take.

import type { Declared } from './places.ts';

export type ResourceClass = 'SRV' | 'UAV' | 'CBuffer' | 'Sampler';

/** What a resource is, wherever it comes from. */
export interface ResourceType {
  name: string;
  class: ResourceClass;
  /** LLVM's name for the resource kind, such as `StructuredBuffer` or `Texture2D`. */
  kind: string;
  /** The element format of a typed resource, such as `f32`. */
  format: string | null;
  counter: boolean;
  /** The size of a structured buffer's element. */
  stride?: number;
  rasterizerOrdered?: true;
  globallyCoherent?: true;
  /** A comparison sampler. */
  comparison?: true;
}

export interface Binding extends ResourceType, Declared {
  /** As the source declares it, such as `Texture2D<float3>`; of an array, its element's. */
  type?: string;
  space: number;
  /** Null until the resource is given a register. */
  register: number | null;
  /** Null for an unbounded array. */
  count: number | null;
  implicit: boolean;
}

export interface RegisterRange {
  from: number;
  /** The last register; null if the range has no end. */
  to: number | null;
}

export interface RegisterStrip {
  class: ResourceClass;
  space: number;
  /** By their first register. `binding` is an index into the bindings. */
  ranges: (RegisterRange & {
    kind: 'explicit' | 'implicit' | 'free';
    name?: string;
    binding?: number;
  })[];
  overlaps: (RegisterRange & { text: string })[];
}

/** One implicit binding's turn with the allocator. */
export interface Allocation {
  name: string;
  binding: number | null;
  class: ResourceClass;
  space: number;
  count: number | null;
  /** Null if it fits nowhere. */
  register: number | null;
  /** The first 16 of the `skippedCount` free ranges that it passed over. */
  skipped: (RegisterRange & { reason: string })[];
  skippedCount: number;
  text: string;
}

export interface RegisterMap {
  /** As they are once the allocation is done. */
  strips: RegisterStrip[];
  allocation: Allocation[];
  /** The allocator has not run yet: this is what it would do with the step's resources. */
  forecast: boolean;
}
