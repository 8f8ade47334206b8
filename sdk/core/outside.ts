// What is kept of the run of a compiler other than the built-in one.

import type { Edit } from '../../schema/edits.ts';
import type { CompilerInfo, Outcome, Step, Trace } from './trace.ts';

export interface CapturedStep extends Pick<
  Step,
  'pass' | 'stage' | 'unit' | 'loop' | 'note' | 'printed' | 'failed'
> {
  edits: Edit[];
}

export interface CapturedSteps {
  /** They make the text before the first step. */
  input: Edit[];
  steps: CapturedStep[];
}

/** All that a Run is made of. */
export interface Capture extends CapturedSteps, Outcome {
  compiler: CompilerInfo;
  container?: Uint8Array;
}

/** A capture that travels with its input. */
export interface OutsideRecording extends Capture {
  /** The `requestDigest` of that input. With any other it is ignored. */
  of: string;
}

/** Whether the built-in compiler made the steps, so that it can make them again in another way. */
export function isBuiltInRun({ compiler, options }: Trace): boolean {
  return !compiler && options?.language !== 'log' && options?.language !== 'container';
}

/** Such as `trunk (clang version 24.0.0git)`. */
export function describeCompiler({ name, version }: CompilerInfo): string {
  return `${name} (${version})`;
}
