// A run, and the engine that makes it. The classes are in sdk/engine.

import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CallOptions, Runner } from '../../wasm-bindings/runner.ts';
import type { Tables } from '../tables/tables.ts';
import type { Edit } from './edits.ts';
import type { CompileRequest, SourceFile } from './request.ts';
import type { Step, Trace } from './trace.ts';

export interface EngineInfo {
  llvm: string;
  /** The back end's passes, in LLVM's order. */
  backend: string[];
  /** Every name that `--passes` accepts. */
  passes: string[];
}

export interface CompileOptions {
  signal?: AbortSignal;
  /** Called with each step as it finishes. */
  onStep?: (step: Step) => void;
  /** Called before the run is repeated with extensions: the steps so far no longer count. */
  onRestart?: () => void;
  /** Gives only the outcome, the steps' names and the output, which is much quicker. */
  quiet?: boolean;
  /** False leaves the source lines out of the causes of the Trace's flags, which saves a second run. `run.tables()` has them. */
  lines?: boolean;
}

/** `attempt` gives a command's crash or exceeded limit as a result. `close` ends the worker, and calls under way reject. */
export interface Engine extends Runner {
  /** Runs a command for its value, and throws a CommandError if there is none. */
  call<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Value>;
  /** Another engine with a worker of its own, for a long job. Close it afterwards. */
  fork(): Engine;
  /** Compiles the first file. Rejects with a CommandError for wrong options; any other failure is in the Trace. */
  compile(request: CompileRequest, options?: CompileOptions): Promise<Run>;
  info(): Promise<EngineInfo>;
}

/** Steps are counted from 0. Step -1 is the input: the IR as it was read, or nothing for HLSL. */
export interface Run {
  readonly engine: Engine;
  readonly request: CompileRequest;
  readonly trace: Trace;
  /** The DXContainer, if the run got that far. */
  readonly container: Uint8Array | undefined;
  /** The listing, if `-Fc` asked for it. */
  readonly listing: string | undefined;
  /** What Clang knew of the resources and IR does not tell. */
  readonly declarations: Uint8Array | undefined;
  /** The files that the run read from disk. */
  readonly includes: SourceFile[];
  /** The run used dxstep's extensions. */
  readonly extended: boolean;
  /** Whether the run of `located()` has been asked for. */
  readonly isLocated: boolean;
  /** The text after a step. */
  ir(step: number): string;
  /** What a step did to the lines of the text before it. */
  edits(step: number): Edit[];
  /** The bindings, cbuffers and flags after a step. `lines` is as in CompileOptions. */
  tables(step: number, signal?: AbortSignal, options?: { lines?: boolean }): Promise<Tables>;
  /** The index of the step with this id. */
  indexOf(id: string): number | undefined;
  /** The same run with debug locations. It is separate because they would change the container. */
  located(): Promise<Run> | undefined;
  /** The files that `Snapshot::load(name)` reads in the engine, with source lines if `located`. */
  snapshot(name: string, step: number, located?: boolean): Promise<Files>;
}
