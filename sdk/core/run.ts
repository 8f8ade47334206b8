// A run, and the engine that makes it. The classes are in sdk/engine.

import type { CommandName, EventOf, ReplyOf, RequestOf } from '../../schema/commands.ts';
import type { Edit } from '../../schema/edits.ts';
import type { EngineInfo } from '../../schema/requests.ts';
import type { Tables } from '../../schema/tables.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CallOptions, Result } from '../../wasm-bindings/runner.ts';
import type { CompileRequest, SourceFile } from './request.ts';
import type { Step, Trace } from './trace.ts';

export interface CompileOptions {
  signal?: AbortSignal;
  /** Called with each step as it finishes. */
  onStep?: (step: Step) => void;
  /** Called before the run is repeated with extensions: the steps so far no longer count. */
  onRestart?: () => void;
  /** Gives only the outcome, the verdict, the steps' names and the output, which is much quicker. */
  quiet?: boolean;
  /** A guess at whether stock LLVM will fail, which makes the run quicker if it is right and slower if not. The result is the same. */
  expectExtensions?: boolean;
  /** False leaves the source lines out of the causes of the Trace's flags, and out of its defects and validation errors, which saves a second run. `run.tables()` and `placeErrors` have them. */
  lines?: boolean;
}

/** Refuses a name that is spelt out, unless the caller gives the reply's type. */
type Untyped<Name extends string> = string extends Name ? Name : never;

/** The commands are those of schema/commands.ts. */
export interface Engine {
  /** Runs a command. A crash or an exceeded limit is a result; only aborting rejects. */
  attempt<Name extends CommandName>(
    command: Name,
    request: RequestOf<Name>,
    options?: CallOptions<EventOf<Name>>,
  ): Promise<Result<ReplyOf<Name>>>;
  attempt<Value, Event = never, Name extends string = string>(
    command: Untyped<Name>,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Result<Value>>;
  /** Runs a command for its value, and throws a CommandError if there is none. */
  call<Name extends CommandName>(
    command: Name,
    request: RequestOf<Name>,
    options?: CallOptions<EventOf<Name>>,
  ): Promise<ReplyOf<Name>>;
  call<Value, Event = never, Name extends string = string>(
    command: Untyped<Name>,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Value>;
  /** Ends the worker. Calls that are under way reject. */
  close(): void;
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
  /** The files that `-Fh`, `-Frs` and `-Fsh` asked for. */
  readonly outputs: { header?: Uint8Array; rootSignature?: Uint8Array; hash?: Uint8Array };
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
  /** The index of the step with this id. A milestone's id stands for its last step, and `last` for the run's. */
  indexOf(id: string): number | undefined;
  /**
   * The same run with debug locations. It is separate because they would change the container. It is dropped if all
   * callers abort. Given a `step`, it may lack the others.
   */
  located(signal?: AbortSignal, step?: number): Promise<Run> | undefined;
  /** Says that these steps' source lines will be asked for, so that a quicker run can find them. The first call counts. */
  foresee(steps: Iterable<number>): void;
  /** The files that `Snapshot::load(name)` reads in the engine, with source lines if `located`. */
  snapshot(name: string, step: number, located?: boolean, signal?: AbortSignal): Promise<Files>;
}
