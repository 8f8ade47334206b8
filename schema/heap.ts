// The resources that a step takes from the descriptor heaps. They have no register.

import type { ResourceType } from './bindings.ts';
import type { CBuffer } from './cbuffers.ts';
import type { Declared } from './places.ts';

/** One subscript of a heap, at its place in the source. Its name is `heap.` and what receives it. */
export interface HeapAccess extends ResourceType, Declared {
  heap: 'ResourceDescriptorHeap' | 'SamplerDescriptorHeap';
  /** As the source spells it. */
  type?: string;
  /** As the source spells it, or else a constant of the IR. Null for an index that IR computes. */
  index: string | null;
  /** The index is marked with `NonUniformResourceIndex`. */
  nonUniform: boolean;
  /** The lines of the step's text that make its handle. */
  irLines: number[];
  /** The layout of a `ConstantBuffer<T>`. */
  cbuffer?: CBuffer;
}
