// Work whose result several callers may wait for.

interface Attempt<Value> {
  result: Promise<Value>;
  controller: AbortController;
  waiting: number;
  done: boolean;
}

/** It is done once, and cancelled when all who wait have given up. After that, or a failure, it starts anew. */
export class SharedWork<Value> {
  readonly #work: (signal: AbortSignal) => Promise<Value>;
  #attempt: Attempt<Value> | undefined;

  constructor(work: (signal: AbortSignal) => Promise<Value>) {
    this.#work = work;
  }

  /** It is under way or done. */
  get hasStarted(): boolean {
    return this.#attempt !== undefined;
  }

  /** Aborting rejects at once. */
  result(signal?: AbortSignal): Promise<Value> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const attempt = (this.#attempt ??= this.#start());
      const leave = (): void => {
        reject(signal?.reason as Error);
        if (--attempt.waiting === 0 && !attempt.done) this.#drop(attempt);
      };
      attempt.waiting++;
      signal?.addEventListener('abort', leave);
      void attempt.result
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', leave));
    });
  }

  #start(): Attempt<Value> {
    const controller = new AbortController();
    const attempt = { result: this.#work(controller.signal), controller, waiting: 0, done: false };
    attempt.result.then(
      () => (attempt.done = true),
      () => this.#drop(attempt),
    );
    return attempt;
  }

  #drop(attempt: Attempt<Value>): void {
    if (this.#attempt === attempt) this.#attempt = undefined;
    attempt.controller.abort();
  }
}
