// The tables of one step.

export type ResourceClass = 'SRV' | 'UAV' | 'CBuffer' | 'Sampler';

/** Where something is declared in HLSL. */
export interface Declared {
  file?: string;
  line?: number;
}

export interface Binding extends Declared {
  name: string;
  class: ResourceClass;
  /** LLVM's name for the resource kind, such as `StructuredBuffer` or `Texture2D`. */
  kind: string;
  /** The element format of a typed resource, such as `f32`. */
  format: string | null;
  space: number;
  /** Null until the resource is given a register. */
  register: number | null;
  /** Null for an unbounded array. */
  count: number | null;
  counter: boolean;
  implicit: boolean;
  /** The size of a structured buffer's element. */
  stride?: number;
  rasterizerOrdered?: true;
  globallyCoherent?: true;
  /** A comparison sampler. */
  comparison?: true;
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

export interface ByteRange {
  offset: number;
  size: number;
}

/** Offsets count from the start of the cbuffer. Inside an array, they are those of its first element. */
export interface CBufferValue extends ByteRange {
  type: string;
  kind: 'scalar' | 'vector' | 'matrix' | 'array' | 'struct';
  /** A struct's fields. */
  members?: CBufferMember[];
  /** The elements of an array, or the stored vectors of a matrix. */
  element?: CBufferValue;
  count?: number;
  stride?: number;
  rowMajor?: boolean;
}

export type PackingRule =
  | 'first'
  | 'follows'
  | 'aligned'
  | 'row'
  | 'array'
  | 'matrix'
  | 'struct'
  | 'packoffset'
  | 'irregular';

export interface CBufferMember extends CBufferValue, Declared {
  name: string;
  rule: PackingRule;
  reason: string;
  /** For an `irregular` member: where DXC's rules put it. */
  expectedOffset?: number;
}

export interface CBufferLoad {
  /** In the step's text, from 1. */
  irLine: number;
  name: string;
  row: number;
  /** It fetches the whole row, of which `bytes` are used. */
  wholeRow: boolean;
  bytes: ByteRange[];
  /** With a run-time index, `row` and `bytes` are the first of `count` places. */
  indexed?: { stride: number; count: number };
}

export interface CBuffer {
  name: string;
  size: number;
  rows: number;
  /** The bytes of its rows that hold no member; null if the members are unknown. */
  wasted: number | null;
  members: CBufferMember[];
  loads: CBufferLoad[];
}

export interface CallFrame {
  function: string;
  file?: string;
  line: number | null;
}

export interface FlagCause {
  text: string;
  kind: 'instruction' | 'resource' | 'option' | 'signature';
  file?: string;
  line: number | null;
  /** From the entry point down to the instruction, through inlined calls too. */
  path: CallFrame[];
  resource?: string;
  /** The step whose text `irLines` count in. After lowering it may be an earlier one. */
  step: number;
  irLines: number[];
}

export interface Flag {
  name: string;
  meaning: string;
  moduleBit: number | null;
  featureBit: number | null;
  /** The Direct3D feature that it asks of the device. */
  device: string | null;
  causes: FlagCause[];
}

/** In hexadecimal: the flags of the entry point's metadata, and those of the SFI0 part. */
export interface FlagMasks {
  module: string;
  features: string;
}

/** A flag that only one compiler sets. `causes` are DXC's. */
export interface FlagDifference extends Flag {
  setBy: 'llvm' | 'dxc';
  rule: string;
}

export interface Flags extends FlagMasks {
  from: 'analysis' | 'metadata';
  set: Flag[];
  /** The union of the causes that were found, which should equal the masks. */
  explained: FlagMasks;
  functions: (FlagMasks & { name: string; set: string[] })[];
  /** What DXC's rules give the same code, from lowering on. */
  dxc?: FlagMasks & { differences: FlagDifference[] };
}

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

export interface Tables {
  bindings: Binding[];
  cbuffers: CBuffer[];
  flags: Flags;
  registers: RegisterMap;
  rootSignatures: RootSignature[];
  /** Only at the end of a run that has a container. */
  container?: ContainerTable;
  /** Why the tables are empty or partial, where they could not be computed. */
  tablesNote?: string;
}

export function emptyTables(): Tables {
  const none = { module: '0x0', features: '0x0' };
  return {
    bindings: [],
    cbuffers: [],
    flags: { ...none, from: 'analysis', set: [], explained: none, functions: [] },
    registers: { strips: [], allocation: [], forecast: false },
    rootSignatures: [],
  };
}
