// Builds a Trace from the events of one run (native/pipeline/Recorder.h), however that run ends.

import type { DroppedEvent } from '../../schema/buffers.ts';
import type { Draft, Edit } from '../../schema/edits.ts';
import type { DiagnosticEvent, RunEvent } from '../../schema/run.ts';
import type { Tables } from '../../schema/tables.ts';
import { History } from './history.ts';
import type { Ending } from '../../wasm-bindings/protocol.ts';
import type { Diagnostic, Step, Trace } from './trace.ts';

export function emptyTables(): Tables {
  const none = { module: '0x0', features: '0x0' };
  return {
    bindings: [],
    cbuffers: [],
    structuredBuffers: [],
    byteAddressBuffers: [],
    flags: { ...none, from: 'analysis', set: [], explained: none, functions: [] },
    registers: { strips: [], allocation: [], forecast: false },
    rootSignatures: [],
  };
}

export function emptyTrace(): Trace {
  return {
    schema: 1,
    llvm: '',
    status: 'ok',
    failure: null,
    diagnostics: [],
    options: null,
    files: [],
    steps: [],
    ...emptyTables(),
    unused: [],
    stock: null,
    validation: { valid: null, errors: [] },
    defects: [],
    output: '',
  };
}

export class Recording {
  readonly trace = emptyTrace();
  readonly history = new History();
  /** The options forbid a repeat with extensions. */
  stockOnly = false;
  /** Set if the steps are not those that were asked for. */
  trial: { withoutEdit: boolean } | undefined;
  readonly #onStep: ((step: Step) => void) | undefined;
  readonly #decoder = new TextDecoder();
  /** The first of each of Clang's warnings, by its message. */
  readonly #warnings = new Map<string, Diagnostic>();
  /** The diagnostic that a note belongs to. */
  #owner: Diagnostic | undefined;
  #open: Step | undefined;
  #lastEdits: Edit[] | undefined;

  constructor(onStep?: (step: Step) => void) {
    this.#onStep = onStep;
  }

  /** Whether any pass has started. */
  get hasBegun(): boolean {
    return this.#open !== undefined || this.trace.steps.length > 0;
  }

  receive(event: RunEvent | DroppedEvent): void {
    switch (event.type) {
      case 'options':
        Object.assign(this.trace, { llvm: event.llvm, options: event.options });
        this.stockOnly = event.stockOnly;
        break;
      case 'trial':
        this.trial ??= event;
        break;
      case 'input':
        this.history.start(event.edits);
        break;
      case 'begin':
        this.#open = { ...event.step, changed: false, added: 0, removed: 0 };
        break;
      case 'dropped':
        if (this.#open) this.#open.dropped = event.names;
        break;
      case 'end':
        this.#close(event.edits, event.draft);
        break;
      case 'output':
        this.#lastEdits = event.edits;
        break;
      case 'diagnostic':
        this.#report(event.diagnostic);
    }
  }

  /** What a pass prints belongs to its step. */
  print(bytes: Uint8Array): void {
    const step = this.#open;
    if (step) step.printed = (step.printed ?? '') + this.#decoder.decode(bytes, { stream: true });
  }

  finish(ending: Ending<unknown>): void {
    const { trace } = this;
    if (ending.status === 'crash' || ending.status === 'limit') {
      this.#fail(ending.status, ending.message);
    } else if (ending.status === 'error') {
      const place = { file: '', line: null, column: null };
      this.#report({ severity: 'error', message: ending.message, ...place, notes: [] });
    }
    this.#close([]);
    trace.output = this.#lastEdits
      ? this.#lastEdits.flatMap((edit) => edit.insert.map((line) => `${line}\n`)).join('')
      : this.history.text(trace.steps.length - 1);
  }

  #fail(status: 'crash' | 'limit', message: string): void {
    // Outside any step, the engine is reading its input, unless it has just ended one.
    const pass = (this.#open ?? this.trace.steps.at(-1))?.pass ?? 'input';
    Object.assign(this.trace, { status, failure: { pass, message } });
    if (this.#open) this.#open.failed = true;
  }

  #report({ limit, ...diagnostic }: DiagnosticEvent['diagnostic']): void {
    const { trace } = this;
    const { severity, message, file, line, column } = diagnostic;
    const place = line === null ? undefined : { file, line, column: column ?? 1 };
    const owner = this.#owner;
    if (severity === 'note' && owner) {
      if (place) (owner.related ??= []).push({ note: owner.notes.length, message, ...place });
      owner.notes.push(line === null ? message : `${file}:${line}:${column}: ${message}`);
      return;
    }
    this.#owner = {
      ...diagnostic,
      file: file || (trace.options?.file ?? ''),
      ...(this.#open && { pass: this.#open.pass }),
    };
    if (severity === 'warning' && place && this.#open?.pass === 'clang-codegen') {
      const first = this.#warnings.get(message);
      if (first) return void (first.repeats ??= []).push(place);
      this.#warnings.set(message, this.#owner);
    }
    trace.diagnostics.push(this.#owner);
    if (severity !== 'error') return;
    if (this.#open) this.#open.failed = true;
    if (limit) this.#fail('limit', `limit exceeded: ${message}`);
    else if (trace.status === 'ok') trace.status = 'error';
  }

  #close(sent: Edit[], draft?: Draft): void {
    const step = this.#open;
    if (!step) return;
    this.#open = undefined;
    const edits = this.history.push(sent, draft);
    step.changed = edits.length > 0;
    for (const { insert, remove } of edits) {
      step.added += insert.length;
      step.removed += remove;
    }
    this.trace.steps.push(step);
    if (!this.trial) this.#onStep?.(step);
  }
}
