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
  /** Any other `llvm.dx` call that takes the handle. */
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
  source?: SourcePoint;
}

export interface UsedResource extends Binding {
  /** Its name or, without one, its class and register. */
  label: string;
  /** Such as `u2–u4`. */
  registers: string | null;
  /** Its place in the queue for a register, while it has none. */
  order: number;
  uses: Use[];
}
