// The Trace: what `--json` prints and the page shows. Fields are only ever added.

import type { Tables } from '../tables/tables.ts';
import type { Signatures } from '../tables/signatures.ts';

export type Status = 'ok' | 'error' | 'crash' | 'limit';
export type Stage = 'frontend' | 'upgrade' | 'optimizer' | 'backend';
export type Language = 'hlsl' | 'ir' | 'bitcode' | 'container' | 'log';

export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  message: string;
  file: string;
  /** Line and column count from 1, and are null where the compiler names no place. */
  line: number | null;
  column: number | null;
  notes: string[];
  /** The pass that reported it. */
  pass?: string;
  /** The input is valid, but uses a feature that the engine lacks. */
  unsupported?: boolean;
}

export interface Failure {
  pass: string;
  message: string;
}

export interface Step {
  /** Names the step within its run, and across runs: `pass`, `pass@unit` or `pass@unit#2`. */
  id: string;
  pass: string;
  stage: Stage;
  origin: 'llvm' | 'dxstep';
  changed: boolean;
  /** The function or call-graph component that the pass ran on; absent for the whole module. */
  unit?: string;
  /** The source's name for `unit`, where that is mangled. */
  unitName?: string;
  /** The header of the loop in `unit`, for a loop pass. */
  loop?: string;
  /** Lines of text. Past 24 functions, a function pass may leave out those that only renumber metadata. */
  added: number;
  removed: number;
  /** The pass takes part in lowering resources. */
  resource: boolean;
  description?: string;
  /** What the pass found in this run. */
  note?: string;
  /** What the pass printed, for passes such as `print<dxil-resources>`. */
  printed?: string;
  /** The pass reported an error, or never finished: then its text is that of the step before. */
  failed?: boolean;
}

/** The options that a run used. */
export interface RunOptions {
  file: string;
  language: Language;
  profile: string | null;
  entry: string | null;
  triple: string | null;
  optimization: number | null;
  passes: string | null;
  /** Every DXC option that Clang's driver was given, inferred ones included. */
  args: string[];
  /** The options that the user did not give, and where each came from. */
  inferred: { option: string; reason: string }[];
}

export interface Outcome {
  status: Status;
  failure: Failure | null;
  diagnostics: Diagnostic[];
}

export interface Trace extends Outcome, Tables {
  schema: 1;
  llvm: string;
  /** Null if the run ended before its options were read. */
  options: RunOptions | null;
  steps: Step[];
  /** What stock LLVM did, if the run was repeated with dxstep's extensions. */
  stock: Outcome | null;
  /** The entry point's inputs and outputs at the end of the run. */
  signatures?: Signatures;
  /** The text after the last step. */
  output: string;
}
