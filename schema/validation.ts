// What is wrong with a result: the rules of DXIL that it breaks, and the known defects that changed it.

import type { Declared } from './places.ts';

/** `shader`: any compiler would have to refuse it. `compiler`: the shader is fine. */
export type Culprit = 'shader' | 'compiler';

/** A place or a step is left out where there is none, or it could not be found. */
export interface Finding extends Declared {
  message: string;
  column?: number;
  /** The variable or resource that it is about, as the source names it. */
  variable?: string;
  /** In the text after the last step. */
  irLine?: number;
  /** The pass of the step that brought it in. */
  pass?: string;
  /** That step's id. */
  step?: string;
  /** In the text after that step. */
  stepLine?: number;
}

export interface ValidationError extends Finding {
  /** Its name in DXC's DXIL.rst, such as `INSTR.ALLOWED`. */
  rule: string;
  fault: Culprit;
}

/** `bypassed` and `debug` are the other values that Direct3D accepts, each under conditions. */
export type HashState = 'right' | 'missing' | 'wrong' | 'bypassed' | 'debug';

export interface Validation {
  /** Null if the run made no DXIL. */
  valid: boolean | null;
  errors: ValidationError[];
  /** The step from which on LLVM's verifier refuses the IR. */
  unverified?: Finding;
  /** Of the hash in the container's header. */
  hash?: HashState;
  /** A sentence for each thing that was not checked. */
  unchecked?: string[];
}

/** How to find the step that brought an error in. */
export interface ErrorLead {
  /** What to look for in a step, with the command `find-traits`. */
  trait?: string;
  /** No step before this pass can have it. */
  since?: string;
}

/** Why a step's IR is ill-formed. */
export interface Unverified {
  message: string;
  irLine?: number;
  /** Its text parses, and only the verifier refuses it. */
  readable?: boolean;
}

/** What a defect makes of the result: one that breaks a rule, computes wrong values, or only differs from DXC's. */
export type DefectEffect = 'invalid' | 'wrong' | 'differs';

/** A known fault of stock LLVM's that this run has met. */
export interface Defect extends Finding {
  id: string;
  effect: DefectEffect;
  /** The address of the upstream issue. */
  issue?: string;
  /** The step of dxstep's that mends it. */
  repair: string;
  repaired: boolean;
}
