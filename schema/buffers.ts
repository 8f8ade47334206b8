// The layout of structured and byte-address buffers, and of the host's structs.

import type { ResourceClass } from './bindings.ts';
import type { CBuffer, CBufferMember } from './cbuffers.ts';
import type { Declared, SourcePoint } from './places.ts';

/**
 * One element of a buffer. An element that is no struct is one member, `$Element`. Without a `type`, the members of a
 * byte-address buffer are the bytes that the finished code reads and writes.
 */
export interface BufferLayout extends CBuffer {
  type: string | null;
  /** The distance between elements. In a byte-address buffer it is 0 for constant addresses, and 1 if it is not known. */
  stride: number;
}

/** A resource that is declared, and not in the result. */
export interface UnusedResource extends Declared {
  name: string;
  class: ResourceClass;
  type?: string;
  /** The pass that deleted its handle; `clang-codegen` if it never had one. */
  pass: string;
  /** The id of that step. */
  step: string;
}

/** The step under way has deleted the handles of these resources. */
export interface DroppedEvent {
  type: 'dropped';
  names: string[];
}

export interface HostError extends SourcePoint {
  message: string;
}

/** The structs of a C++ source, as they lie in a 64-bit Windows program. There are none if it has errors. */
export interface HostStructs {
  structs: CBufferMember[];
  errors: HostError[];
}
