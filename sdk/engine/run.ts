// A finished run: its Trace, and every step's text and tables on demand.

import type { Edit } from '../../schema/edits.ts';
import type { Tables } from '../../schema/tables.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';
import type { History } from '../core/history.ts';
import { milestonesOf } from '../core/milestones.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { SharedWork } from '../core/shared.ts';
import type { Trace } from '../core/trace.ts';
import { inspectStep, unplacedTables } from '../tables/inspect.ts';

export interface RunParts {
  trace: Trace;
  history: History;
  container?: Uint8Array;
  listing?: string;
  outputs?: Run['outputs'];
  declarations?: Uint8Array;
  includes?: SourceFile[];
  extended?: boolean;
  /** Repeats the run with source locations. It is quicker when it has `only` the steps with these ids. */
  locate?: (signal: AbortSignal, only?: string[]) => Promise<Run>;
}

export class RecordedRun implements Run {
  readonly engine: Engine;
  readonly request: CompileRequest;
  readonly trace: Trace;
  readonly container: Uint8Array | undefined;
  readonly listing: string | undefined;
  readonly outputs: Run['outputs'];
  readonly declarations: Uint8Array | undefined;
  readonly includes: SourceFile[];
  readonly extended: boolean;
  readonly #history: History;
  readonly #located: SharedWork<Run> | undefined;
  readonly #locate: RunParts['locate'];
  #foreseen: { steps: Set<number>; located: SharedWork<Run> } | undefined;
  #indexes: Map<string, number> | undefined;

  constructor(engine: Engine, request: CompileRequest, parts: RunParts) {
    this.engine = engine;
    this.request = request;
    this.trace = parts.trace;
    this.container = parts.container;
    this.listing = parts.listing;
    this.outputs = parts.outputs ?? {};
    this.declarations = parts.declarations;
    this.includes = parts.includes ?? [];
    this.extended = parts.extended ?? false;
    this.#history = parts.history;
    this.#located = parts.locate && new SharedWork(parts.locate);
    this.#locate = parts.locate;
  }

  ir(step: number): string {
    // It is the only text that a quiet run has.
    return step === this.trace.steps.length - 1 ? this.trace.output : this.#history.text(step);
  }

  edits(step: number): Edit[] {
    return this.#history.edits(step);
  }

  tables(step: number, signal?: AbortSignal, { lines = true } = {}): Promise<Tables> {
    return (lines ? inspectStep : unplacedTables)(this, step, signal);
  }

  indexOf(id: string): number | undefined {
    const { steps } = this.trace;
    this.#indexes ??= new Map([
      ['last', steps.length - 1],
      ...milestonesOf(steps).map(({ id, last }) => [id, last] as const),
      ...steps.map((step, index) => [step.id, index] as const),
    ]);
    return this.#indexes.get(id);
  }

  located(signal?: AbortSignal, step = NaN): Promise<Run> | undefined {
    const isForeseen = !this.isLocated && this.#foreseen?.steps.has(step);
    return (isForeseen ? this.#foreseen?.located : this.#located)?.result(signal);
  }

  foresee(steps: Iterable<number>): void {
    const [locate, whole] = [this.#locate, this.#located];
    if (this.#foreseen || !locate || !whole || this.trace.status !== 'ok') return;
    const wanted = new Set(steps);
    const ids = [...wanted].flatMap((step) => this.trace.steps[step]?.id ?? []);
    const located = new SharedWork(async (signal) => {
      const twin = await locate(signal, ids);
      // It takes every step to tell which one failed.
      return twin.trace.status === 'ok' ? twin : whole.result(signal);
    });
    this.#foreseen = { steps: wanted, located };
  }

  get isLocated(): boolean {
    return this.#located?.hasStarted ?? false;
  }

  async snapshot(
    name: string,
    step: number,
    located = false,
    signal?: AbortSignal,
  ): Promise<Files> {
    const files: Files = { [`${name}.ll`]: this.ir(step) };
    const twin = located ? await this.located(signal, step) : undefined;
    const id = this.trace.steps[step]?.id;
    const twinStep = id === undefined ? -1 : twin?.indexOf(id);
    if (twin && twinStep !== undefined) files[`${name}.located.ll`] = twin.ir(twinStep);
    return files;
  }
}
