// The Trace: what `--json` prints and the page shows. Fields are only ever added.

import type { UnusedResource } from '../../schema/buffers.ts';
import type { SourcePoint } from '../../schema/places.ts';
import type {
  Diagnostic as Reported,
  EntryPoint,
  RunOptions,
  StepStart,
} from '../../schema/run.ts';
import type { Signatures } from '../../schema/signatures.ts';
import type { Tables } from '../../schema/tables.ts';
import type { Defect, Validation } from '../../schema/validation.ts';

export type { Language, Stage } from '../../schema/kinds.ts';
export type * from '../../schema/validation.ts';
export type { EntryPoint, RunOptions };

export interface Diagnostic extends Reported {
  /** The notes that have a place. `note` is an index into `notes`. */
  related?: (SourcePoint & { note: number; message: string })[];
  /** The other places of a warning that Clang gave more than once. */
  repeats?: SourcePoint[];
}

export type Status = 'ok' | 'error' | 'crash' | 'limit';

export interface Failure {
  pass: string;
  message: string;
  /** The stack trace that an outside compiler printed. */
  stack?: string;
}

export type CompilerKind = 'clang' | 'llc' | 'opt' | 'dxc';

/** A compiler other than the built-in one. */
export interface CompilerInfo {
  name: string;
  kind: CompilerKind;
  /** As it tells it. */
  version: string;
  /** What it was given, without the options that make it dump its IR. */
  args: string[];
  /** The run came with a link or a state file, and nothing was compiled here. */
  recorded?: boolean;
}

export interface Step extends StepStart {
  changed: boolean;
  /** Lines of text. Past 24 functions, a function pass may leave out those that only renumber metadata. */
  added: number;
  removed: number;
  /** What the pass printed, for passes such as `print<dxil-resources>`. */
  printed?: string;
  /** The resources whose last handle the pass deleted. */
  dropped?: string[];
  /** The pass reported an error, or never finished: then its text is that of the step before. */
  failed?: boolean;
}

export interface Outcome {
  status: Status;
  failure: Failure | null;
  diagnostics: Diagnostic[];
}

export interface Trace extends Outcome, Tables {
  schema: 1;
  /** The version of the built-in LLVM, which reads the steps even where another compiler made them. */
  llvm: string;
  compiler?: CompilerInfo;
  /** Null if the run ended before its options were read. */
  options: RunOptions | null;
  /** The files that the run read, the compiled one first, by their names in the request or on disk. */
  files: string[];
  steps: Step[];
  /** The resources that are declared, and not in the result. */
  unused: UnusedResource[];
  /** What stock LLVM did, if the run was repeated with dxstep's extensions. After `--repair` it may be `ok`. */
  stock: Outcome | null;
  /** The entry point's inputs and outputs at the end of the run. */
  signatures?: Signatures;
  validation: Validation;
  defects: Defect[];
  /** The text after the last step. */
  output: string;
}
