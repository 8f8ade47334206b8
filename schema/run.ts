// What a run tells of itself while it goes.

import type { Draft, Edit } from './edits.ts';
import type { Language, Origin, Severity, Stage } from './kinds.ts';

export interface Diagnostic {
  severity: Severity;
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

/** What is known of a step before its pass runs. */
export interface StepStart {
  /** Names the step within its run, and across runs: `pass`, `pass@unit` or `pass@unit#2`. */
  id: string;
  pass: string;
  stage: Stage;
  origin: Origin;
  /** The function or call-graph component that the pass ran on; absent for the whole module. */
  unit?: string;
  /** The source's name for `unit`, where that is mangled. */
  unitName?: string;
  /** The header of the loop in `unit`, for a loop pass. */
  loop?: string;
  /** The pass takes part in lowering resources. */
  resource: boolean;
  /** LLVM's optimizer does not let this pass be turned off. */
  required?: boolean;
  /** No entry point and no exported function reaches `unit`, at this point of the run. */
  unused?: boolean;
  description?: string;
  /** What the pass found in this run. */
  note?: string;
}

export interface EntryPoint {
  name: string;
  /** As `[shader]` spells it, such as `pixel`. */
  stage: string;
  profile: string;
  file: string;
  line: number;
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
  /** The functions of an HLSL source that look like entry points. */
  entryPoints: EntryPoint[];
  /** The profile is a library's only because no entry point was found. */
  guessedLibrary: boolean;
}

/** It comes again whenever more is known. */
export interface OptionsEvent {
  type: 'options';
  llvm: string;
  /** The options forbid a repeat with extensions. */
  stockOnly: boolean;
  /** The options ask for one, even if stock LLVM finishes. */
  repair?: boolean;
  options: RunOptions;
}

export interface BeginEvent {
  type: 'begin';
  step: StepStart;
}

export interface TextEvent {
  /** The text before the first step, after a step, or at the end of a quiet run. */
  type: 'input' | 'end' | 'output';
  draft?: Draft;
  /** In a checked run: the MD5 of the text that LLVM prints of the whole module. */
  digest?: string;
}

/** As the engine sends it: the inserted lines travel beside it. */
export interface PackedEdits extends TextEvent {
  edits: [at: number, remove: number, insert: number][];
}

export interface EditsEvent extends TextEvent {
  edits: Edit[];
}

export interface DiagnosticEvent {
  type: 'diagnostic';
  diagnostic: Diagnostic & { limit?: boolean };
}

/** The run leaves out the edit, or many unused functions. It tells only whether the compiler fails. */
export interface TrialEvent {
  type: 'trial';
  withoutEdit: boolean;
}

export type RunEvent = OptionsEvent | TrialEvent | BeginEvent | EditsEvent | DiagnosticEvent;
