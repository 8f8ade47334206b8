// A finished run: its Trace, and every step's text and tables on demand.

import { inspectStep } from '../tables/inspect.ts';
import type { Tables } from '../tables/tables.ts';
import type { Engine } from '../engine/engine.ts';
import type { Edit, History } from './history.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { CompileRequest, SourceFile } from './request.ts';
import type { Trace } from './trace.ts';

export interface RunParts {
  trace: Trace;
  history: History;
  container?: Uint8Array;
  listing?: string;
  /** What Clang knew of the resources and IR does not tell, for `inspect`. */
  declarations?: Uint8Array;
  includes?: SourceFile[];
  /** The run used dxstep's extensions. */
  extended?: boolean;
  /** Repeats the run with source locations. */
  locate?: () => Promise<Run>;
}

/** Steps are counted from 0. Step -1 is the input: the IR as it was read, or nothing for HLSL. */
export class Run {
  readonly engine: Engine;
  readonly request: CompileRequest;
  readonly trace: Trace;
  /** The DXContainer, if the run got that far. */
  readonly container: Uint8Array | undefined;
  /** The listing, if `-Fc` asked for it. */
  readonly listing: string | undefined;
  readonly declarations: Uint8Array | undefined;
  /** The files that the run read from disk. */
  readonly includes: SourceFile[];
  readonly extended: boolean;
  readonly #history: History;
  readonly #locate: (() => Promise<Run>) | undefined;
  #located: Promise<Run> | undefined;
  #indexes: Map<string, number> | undefined;

  constructor(engine: Engine, request: CompileRequest, parts: RunParts) {
    this.engine = engine;
    this.request = request;
    this.trace = parts.trace;
    this.container = parts.container;
    this.listing = parts.listing;
    this.declarations = parts.declarations;
    this.includes = parts.includes ?? [];
    this.extended = parts.extended ?? false;
    this.#history = parts.history;
    this.#locate = parts.locate;
  }

  /** The text after a step. */
  ir(step: number): string {
    return this.#history.text(step);
  }

  /** What a step did to the lines of the text before it. */
  edits(step: number): Edit[] {
    return this.#history.edits(step);
  }

  /** The bindings, cbuffers and flags after a step. */
  tables(step: number, signal?: AbortSignal): Promise<Tables> {
    return inspectStep(this, step, signal);
  }

  /** The index of the step with this id. */
  indexOf(id: string): number | undefined {
    this.#indexes ??= new Map(this.trace.steps.map((step, index) => [step.id, index]));
    return this.#indexes.get(id);
  }

  /** The same run with debug locations. It is separate because they would change the container. */
  located(): Promise<Run> | undefined {
    return (this.#located ??= this.#locate?.());
  }

  /** Whether that second run has been asked for. */
  get isLocated(): boolean {
    return this.#located !== undefined;
  }

  /** The files that `Snapshot::load(name)` reads in the engine, with source lines if `located`. */
  async snapshot(name: string, step: number, located = false): Promise<Files> {
    const files: Files = { [`${name}.ll`]: this.ir(step) };
    const twin = located ? await this.located() : undefined;
    const id = this.trace.steps[step]?.id;
    const twinStep = id === undefined ? -1 : twin?.indexOf(id);
    if (twin && twinStep !== undefined) files[`${name}.located.ll`] = twin.ir(twinStep);
    return files;
  }
}
