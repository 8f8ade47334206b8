// What running a shader gives.

import type { Binding } from './bindings.ts';
import type { CBuffer } from './cbuffers.ts';
import type { LaneTrace, Place } from './debugging.ts';
import type { DrawFacts, InputControl, MeshName, Pair, Picture } from './drawing.ts';

export type Triple = [number, number, number];

export interface Note extends Place {
  message: string;
}

/** What one instruction of the chosen thread did to a run of bytes. */
export interface Access extends Place {
  action: 'load' | 'store' | 'atomic' | 'counter';
  reach: 'in bounds' | 'out of bounds' | 'unmapped';
  /** The buffer's name in the inputs, or the groupshared variable's in the IR. */
  resource: string;
  /** Such as `u2`, `t0, space1`, or `u?` if the run assigned none; null for groupshared memory. */
  register: string | null;
  /** The name among the Trace's `cbuffers`, if it is one of them. */
  cbuffer?: string;
  /** In bytes; null for a texel that does not exist. */
  offset: number | null;
  size: number;
  /** A layer counts as the last coordinate, and a sample as a level. */
  texel?: [x: number, y: number, z: number, level: number];
  /** Its place among the `moments` of the trace, if that is not 0. */
  moment?: number;
  /** What was read or written. For an atomic, what it left. A gap between a cbuffer's members is `padding`. */
  values: string[];
}

/** A bound buffer. Each resource of an array is one, named such as `Out[2]`. */
export interface BufferState {
  name: string;
  register: string;
  writable: boolean;
  format: string;
  /** The scalars in the buffer, and in one of its elements. */
  count: number;
  perElement: number;
  counter: number | null;
  /** The first `maxValues` scalars, before and after the run. */
  before: string[];
  values: string[];
  /** The indexes among those that are undefined, that depend on a race, and that have no memory. */
  undefined: number[];
  racy: number[];
  unmapped: number[];
  /** All of it, after the run. */
  bytes: Uint8Array;
}

/** Where the run stopped and why, if `status` is not `ok`. */
export interface Execution extends Note {
  status: 'ok' | 'unsupported' | 'error' | 'limit';
  stage: 'compute' | 'vertex' | 'pixel';
  /** Unless it is a compute shader. */
  draw?: DrawFacts;
  /** In a group, and groups in the dispatch. */
  threads: Triple;
  groups: Triple;
  waveSize: number;
  /** How much of the budget was used. */
  instructions: number;
  branchedOnUndefined: boolean;
  /** Equal for two runs that leave the same buffers and counters. */
  digest: string;
  /** Races, branches on undefined values, and accesses to nothing. */
  notes: Note[];
  buffers: BufferState[];
  /** The `Results` of the inputs. */
  results: { name: string; mismatch: string | null }[];
  accesses: Access[];
  /** The thread made more accesses than were kept. */
  moreAccesses: boolean;
  /** These two if `pictures` was asked for. */
  pictures?: Picture[];
  controls?: InputControl[];
  trace?: LaneTrace;
}

/** The first scalar in which two steps differ. */
export interface ValueDifference {
  /** Only `wrong` is a miscompile. */
  cause: 'wrong' | 'rounding' | 'undefined' | 'race';
  buffer: string;
  /** Counted in scalars of the buffer's format; null for its counter. */
  element: number | null;
  before: string;
  after: string;
  /** For a render target or a vertex, such as `Target.r at pixel 12, 40`. */
  where?: string;
  pixel?: Pair;
}

/** What a shader's run knows, and its earlier steps do not. */
export interface ShaderRegisters {
  /** By name, for the resources that get their register only at a later step. */
  registers?: Record<string, number>;
  /** The names of those that pose as cbuffers until a later step. */
  textureBuffers?: string[];
}

/** How to run a shader. Its buffers are in the file `inputs`, and its signatures in the snapshot `last`. */
export interface ShaderRequest extends ShaderRegisters {
  waveSize?: number;
  /** Of instructions, each on one scalar of one thread. */
  budget?: number;
  /** The other shader of a draw, in the snapshots `partner` and `partner.last`. */
  partner?: ShaderRegisters;
  /** The tables of both, which tell what lies in a cbuffer. */
  bindings?: Binding[];
  cbuffers?: CBuffer[];
  /** The rest change the inputs. These are by the name of a control. */
  values?: Record<string, string[]>;
  /** The size of the file `image NAME`, by the name of a texture. */
  images?: Record<string, Pair>;
  mesh?: MeshName;
  size?: Pair;
  /** Draws one pixel for each square of this side. */
  coarse?: number;
}
