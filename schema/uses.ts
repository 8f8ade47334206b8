// The lines of one step that have to do with each resource.

import type { Binding } from './bindings.ts';
import type { SourcePoint } from './places.ts';

export type Role =
  /** Holds the handle, or stands for a cbuffer member. */
  | 'global'
  | 'creation'
  | 'handle-store'
  | 'handle-load'
  /** A call of one of Clang's methods, such as `operator[]`. */
  | 'method'
  /** Gets a pointer to an element. */
  | 'pointer'
  /** Reads or writes through such a pointer, or a cbuffer member. */
  | 'element'
  /** Any other `llvm.dx` call that takes the handle, or one of dxstep's that stands in for such. */
  | 'intrinsic'
  /** A `dx.op` call that takes the handle. */
  | 'op'
  /** Its node in `dx.resources`. */
  | 'record';

export interface Use {
  role: Role;
  irLine: number;
  /** The intrinsic or `dx.op` function, without its overloads. */
  operation?: string;
  /** The same for a sentence about resources, such as `load.rawbuffer`. */
  shortName?: string;
  source?: SourcePoint;
}

/** How far a resource has come. Nothing happens to it between two steps that agree on this. */
export interface Progress {
  /** Its binding has reached an intrinsic or a `dx.op`. */
  created: boolean;
  used: boolean;
  /** Some access is an intrinsic or a `dx.op`, no longer a method or a cbuffer member. */
  exposed: boolean;
  pointers: boolean;
  /** Every access has the handle from its creation, not from memory. */
  direct: boolean;
  recorded: boolean;
  lowered: boolean;
}

export interface UsedResource extends Binding {
  /** Its name or, without one, its class and register. */
  label: string;
  /** Such as `u2–u4`. */
  registers: string | null;
  /** Its place in the queue for a register, while it has none. From a heap: its place among its namesakes. */
  order: number;
  /** It is taken from a descriptor heap, and so never gets a register. */
  fromHeap?: boolean;
  progress: Progress;
  uses: Use[];
}
