// Runs the engine's commands in a worker, one at a time, and survives whatever they do.

import { limits } from './limits.ts';
import {
  eventOf,
  type Ending,
  type Files,
  type FromWorker,
  type Job,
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
  /** Lets events come in bunches, which is quicker for a command that has thousands. None is lost. */
  gather?: boolean;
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
// Under a shorter time limit, getting back the gathered events would be out of proportion.
const leastSecondsToGather = 5;
// Ample for the few milliseconds of work whose events were lost.
const recoveryMs = 1000;

/** Gets the functions that a partial module lacks. */
export type LoadRest = () => Promise<WebAssembly.Module>;

/** What a job has sent so far. It is the same each time that the job is run. */
interface Received {
  /** Of events and pieces of output. */
  count: number;
  files: Map<string, Uint8Array>;
  /** The job has run out of time, and is run again only for the events that were lost with its worker. */
  isLate: boolean;
}

/** Why a job has to be run again. */
type Setback = 'needs rest' | 'lost events';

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
    const {
      signal,
      files = {},
      disk = false,
      gather = false,
      timeLimit = limits.seconds,
    } = options;
    const job = {
      command,
      request,
      files,
      disk,
      gather: gather && timeLimit >= leastSecondsToGather,
    };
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
    const received: Received = { count: 0, files: new Map(), isLate: false };
    for (;;) {
      const turn = this.#queue.then(() => this.#post(job, options, received));
      this.#queue = turn.catch(() => undefined);
      const ending = await turn;
      if (ending === 'needs rest') await this.#addRest();
      else if (ending === 'lost events') received.isLate = true;
      else return { ...(ending as Ending<Value>), files: received.files };
    }
  }

  /** The wait counts against no time limit, and holds up no other job. */
  async #addRest(): Promise<void> {
    const rest = await this.#loadRest?.();
    if (!rest || this.#rest) return;
    this.#port?.post({ rest });
    this.#rest = rest;
  }

  async #post<Event>(
    job: Job,
    options: CallOptions<Event>,
    received: Received,
  ): Promise<Ending<unknown> | Setback> {
    const { signal, timeLimit = limits.seconds } = options;
    signal?.throwIfAborted();
    if (this.#closed) throw new Error('The engine was closed.');
    const port = this.#port ?? this.#start();
    let count = 0;
    let isGathering = false;
    const timers: ReturnType<typeof setTimeout>[] = [];
    const done = new AbortController();

    try {
      port.hold(true);
      return await new Promise((resolve, reject) => {
        const stopAfter = (ms: number): void => {
          const stop = (): void => {
            this.#stop();
            const message = `time limit of ${timeLimit} s exceeded`;
            resolve(isGathering ? 'lost events' : { status: 'limit', message });
          };
          timers.push(setTimeout(stop, Math.min(ms, 2 ** 31 - 1)));
        };
        stopAfter(timeLimit * 1000);
        signal?.addEventListener('abort', () => stopAfter(abortGraceMs), { signal: done.signal });

        const isWanted = (): boolean => {
          if (++count === received.count && received.isLate) stopAfter(recoveryMs);
          return count > received.count && !signal?.aborted;
        };
        const receive = (message: FromWorker | Error): void => {
          if (message instanceof Error) reject(message);
          else if ('ending' in message) resolve(message.ending);
          else if ('needsRest' in message) resolve('needs rest');
          else if ('name' in message) received.files.set(message.name, message.bytes);
          else if ('events' in message) {
            ({ isGathering } = message);
            for (const packed of message.events)
              if (isWanted()) options.onEvent?.(eventOf(packed) as Event);
          } else if (isWanted()) options.onOutput?.(message.stream, message.bytes);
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
        port.post({ job: { ...job, gather: job.gather && !received.isLate } });
      });
    } finally {
      received.count = Math.max(received.count, count);
      timers.forEach(clearTimeout);
      done.abort();
      this.#receive = undefined;
      port.hold(false);
    }
  }
}
