// Runs the engine's commands in a worker, one at a time, and survives whatever they do.

import { limits } from './limits.ts';
import {
  eventOf,
  type Ending,
  type Files,
  type FromWorker,
  type Job,
  type PackedEvent,
  type Port,
  type Spawn,
} from './protocol.ts';

export interface CallOptions<Event = never> {
  files?: Files;
  /** Under Node: read from disk any file that is not in `files`. */
  disk?: boolean;
  /** In seconds. */
  timeLimit?: number;
  /** Aborting rejects the call at once. */
  signal?: AbortSignal;
  onEvent?: (event: Event) => void;
  /** Output as it is written, in order with the events. */
  onOutput?: (stream: 'stdout' | 'stderr', bytes: Uint8Array) => void;
}

/** An ending, with the files that the command wrote before it. */
export type Result<Value> = Ending<Value> & { files: Map<string, Uint8Array> };

/** A command did not end with a value. */
export class CommandError extends Error {
  readonly status: 'error' | 'crash' | 'limit';

  constructor(status: CommandError['status'], message: string) {
    super(message);
    this.name = 'CommandError';
    this.status = status;
  }
}

/** What carries out an Engine's commands. */
export interface Runner {
  attempt<Value, Event = never>(
    command: string,
    request: object,
    options?: CallOptions<Event>,
  ): Promise<Result<Value>>;
  fork(): Runner;
  close(): void;
}

// A new worker costs about this much, so a dropped job that is nearly done is left to finish.
const abortGraceMs = 300;

/** Gets the functions that a partial module lacks. */
export type LoadRest = () => Promise<WebAssembly.Module>;

/** What a job has sent so far. It is the same each time that the job is run. */
interface Received {
  count: number;
  files: Map<string, Uint8Array>;
}

export class WorkerRunner implements Runner {
  readonly #module: WebAssembly.Module;
  readonly #spawn: Spawn;
  readonly #loadRest: LoadRest | undefined;
  #rest: WebAssembly.Module | undefined;
  #port: Port | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #receive: ((message: FromWorker | Error) => void) | undefined;
  #closed = false;

  constructor(module: WebAssembly.Module, spawn: Spawn, loadRest?: LoadRest) {
    this.#module = module;
    this.#spawn = spawn;
    this.#loadRest = loadRest;
    this.#start().hold(false);
  }

  attempt<Value, Event = never>(
    command: string,
    request: object,
    options: CallOptions<Event> = {},
  ): Promise<Result<Value>> {
    const job = { command, request, files: options.files ?? {}, disk: options.disk ?? false };
    const { signal } = options;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const onAbort = (): void => reject(signal?.reason as Error);
      signal?.addEventListener('abort', onAbort);
      this.#execute<Value, Event>(job, options)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', onAbort));
    });
  }

  fork(): Runner {
    return new WorkerRunner(this.#module, this.#spawn, this.#loadRest);
  }

  close(): void {
    this.#closed = true;
    this.#receive?.(new Error('The engine was closed.'));
    this.#stop();
  }

  #start(): Port {
    const forward = (message: FromWorker | Error): void => {
      if (this.#port !== port) return;
      if (message instanceof Error) this.#stop();
      this.#receive?.(message);
    };
    const port = this.#spawn(forward, forward);
    port.post({ module: this.#module, isPartial: this.#loadRest !== undefined });
    if (this.#rest) port.post({ rest: this.#rest });
    return (this.#port = port);
  }

  #stop(): void {
    this.#port?.terminate();
    this.#port = undefined;
  }

  async #execute<Value, Event>(job: Job, options: CallOptions<Event>): Promise<Result<Value>> {
    const received: Received = { count: 0, files: new Map() };
    for (;;) {
      const turn = this.#queue.then(() => this.#post(job, options, received));
      this.#queue = turn.catch(() => undefined);
      const ending = await turn;
      if (ending) return { ...(ending as Ending<Value>), files: received.files };
      await this.#addRest();
    }
  }

  /** The wait counts against no time limit, and holds up no other job. */
  async #addRest(): Promise<void> {
    const rest = await this.#loadRest?.();
    if (!rest || this.#rest) return;
    this.#port?.post({ rest });
    this.#rest = rest;
  }

  /** There is no ending if the job needs the rest of the engine. */
  async #post<Event>(
    job: Job,
    options: CallOptions<Event>,
    received: Received,
  ): Promise<Ending<unknown> | undefined> {
    const { signal, timeLimit = limits.seconds } = options;
    signal?.throwIfAborted();
    if (this.#closed) throw new Error('The engine was closed.');
    const port = this.#port ?? this.#start();
    let count = 0;
    const timers: ReturnType<typeof setTimeout>[] = [];
    const done = new AbortController();

    try {
      port.hold(true);
      return await new Promise((resolve, reject) => {
        const stopAfter = (ms: number): void => {
          const stop = (): void => {
            this.#stop();
            resolve({ status: 'limit', message: `time limit of ${timeLimit} s exceeded` });
          };
          timers.push(setTimeout(stop, Math.min(ms, 2 ** 31 - 1)));
        };
        stopAfter(timeLimit * 1000);
        signal?.addEventListener('abort', () => stopAfter(abortGraceMs), { signal: done.signal });

        const deliver = (packed: PackedEvent): void => {
          if (!signal?.aborted) options.onEvent?.(eventOf(packed) as Event);
        };
        const receive = (message: FromWorker | Error): void => {
          if (message instanceof Error) reject(message);
          else if ('ending' in message) resolve(message.ending);
          else if ('needsRest' in message) resolve(undefined);
          else if (signal?.aborted || ++count <= received.count) return;
          else if ('events' in message) message.events.forEach(deliver);
          else if ('stream' in message) options.onOutput?.(message.stream, message.bytes);
          else received.files.set(message.name, message.bytes);
        };
        this.#receive = (message): void => {
          try {
            receive(message);
          } catch (error) {
            // The caller's own callback threw. The rest of this job must not reach the next.
            this.#stop();
            reject(error as Error);
          }
        };
        port.post({ job });
      });
    } finally {
      received.count = count;
      timers.forEach(clearTimeout);
      done.abort();
      this.#receive = undefined;
      port.hold(false);
    }
  }
}
