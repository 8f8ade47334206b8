// The tables of one step.

import type { Binding, RegisterMap } from './bindings.ts';
import type { BufferLayout } from './buffers.ts';
import type { CBuffer } from './cbuffers.ts';
import type { ContainerTable, RootSignature } from './container.ts';
import type { Flags } from './flags.ts';
import type { HeapAccess } from './heap.ts';

export interface Tables {
  bindings: Binding[];
  /** Only where a descriptor heap is used. */
  heap?: HeapAccess[];
  cbuffers: CBuffer[];
  structuredBuffers: BufferLayout[];
  /** A buffer has a layout for each struct that it is used as, and from lowering on, one for each stride of its accesses. */
  byteAddressBuffers: BufferLayout[];
  flags: Flags;
  registers: RegisterMap;
  rootSignatures: RootSignature[];
  /** Only at the end of a run that has a container. */
  container?: ContainerTable;
  /** Why the tables are empty or partial, where they could not be computed. */
  tablesNote?: string;
}
