// Root signatures, and the parts of a container.

import type { ResourceClass } from './bindings.ts';

export interface RootRange {
  class: ResourceClass;
  space: number;
  register: number;
  count: number | null;
  settings: string[];
  /** Indexes into the bindings. */
  bindings: number[];
}

export interface RootParameter {
  type: 'DescriptorTable' | 'Constants32Bit' | 'CBV' | 'SRV' | 'UAV' | 'StaticSampler';
  visibility: string;
  /** Its cost, in 32-bit words. */
  words: number;
  ranges: RootRange[];
}

export interface RootSignature {
  entry: string;
  version: string;
  flags: string[];
  words: number;
  parameters: RootParameter[];
  samplers: RootParameter[];
  /** Indexes of the bindings that nothing visible to the shader provides. */
  unmatched: number[];
  /** The flags that the shader's use of the descriptor heaps needs, and that it lacks. */
  missingFlags?: string[];
}

export interface ContainerPart {
  name: string;
  /** Of its 8-byte header, which `size` leaves out. */
  offset: number;
  size: number;
  purpose: string;
  details: string[];
}

export interface ContainerTable {
  size: number;
  /** The validator's signature; null if the container is unsigned. */
  digest: string | null;
  parts: ContainerPart[];
}
