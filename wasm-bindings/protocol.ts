// The messages between an Engine and its worker.

import type { EditsEvent, PackedEdits } from '../schema/run.ts';

/** Files by name. Text is passed to the engine as UTF-8. */
export type Files = Record<string, string | Uint8Array>;

export interface Job {
  command: string;
  request: object;
  files: Files;
  /** Under Node: read from disk any file that is not in `files`. */
  disk: boolean;
  /** Events may wait for later ones. */
  gather: boolean;
}

/** How a command ended. `error` is one that it returned; the others took the engine down. */
export type Ending<Value> = (
  { status: 'ok'; value: Value } | { status: 'error' | 'crash' | 'limit'; message: string }
) & {
  /** How far the engine's heap had grown. */
  heapBytes?: number;
  /** The names of the files that it read. They are lost with a worker that is stopped. */
  read?: string[];
};

export type ToWorker =
  /** A partial module lacks the functions that few shaders need. They are in the rest. */
  { module: WebAssembly.Module; isPartial: boolean } | { rest: WebAssembly.Module } | { job: Job };

/** The lines that a step inserts travel beside its event, which is quicker than inside the JSON. */
export type PackedEvent = [json: string, text?: string];

export type FromWorker =
  /** While the worker is gathering, it may hold later events than these. */
  | { events: PackedEvent[]; isGathering: boolean }
  | { name: string; bytes: Uint8Array }
  | { stream: 'stdout' | 'stderr'; bytes: Uint8Array }
  /** In the place of an ending: the job has to be run again once the worker has the rest. */
  | { needsRest: true }
  | { ending: Ending<unknown> };

export function eventOf([json, text]: PackedEvent): unknown {
  const fields = JSON.parse(json) as PackedEdits;
  if (text === undefined) return fields;
  const lines = text.split('\n');
  let next = 0;
  const edits = fields.edits.map(([at, remove, count]) => ({
    at,
    remove,
    insert: lines.slice(next, (next += count)),
  }));
  return { ...fields, edits } satisfies EditsEvent;
}

/** A worker, as the browser and Node both can give one. */
export interface Port {
  post(message: ToWorker): void;
  /** Whether the worker keeps a Node process alive. */
  hold(busy: boolean): void;
  terminate(): void;
}

export type Spawn = (
  onMessage: (message: FromWorker) => void,
  onError: (error: Error) => void,
) => Port;

export function bytesOf(content: string | Uint8Array): Uint8Array {
  return typeof content === 'string' ? new TextEncoder().encode(content) : content;
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? a.length === b.length && a.every((byte, at) => byte === b[at]) : a === b;
}
