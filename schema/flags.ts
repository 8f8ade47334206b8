// A step's shader flags, and their causes.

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
