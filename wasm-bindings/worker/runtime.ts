// One instance of the engine, which runs each command from the same image of its memory.
// That makes a command as isolated as a process, at the cost of copying a few megabytes.

import createInstance, { type MainModule } from '#engine';
import type { Ending, FromWorker, Job, PackedEvent } from '../protocol.ts';
import { explainCrash } from './crash.ts';
import { JobFiles, type Disk } from './files.ts';

type Send = (message: FromWorker) => void;
type Stream = 'stdout' | 'stderr';

// Memory cannot shrink, so an instance that has grown past this is replaced.
const keepBytes = 256 * 2 ** 20;
// The bottom of the stack is kept zero: a null pointer reads it, and only a full stack writes its top half.
const floorBytes = 2 ** 16;
// How much of standard error is kept to explain a crash.
const errorTail = 4096;

// A shader needs up to three: stock, extended, and with source lines. Each is about 20 MB.
const keptImages = 4;

/** Unwinds a command that wants to start in the memory that another leaves. */
class Restart extends Error {
  readonly command: string;
  readonly request: string;

  constructor(command: string, request: string) {
    super(command + request);
    this.command = command;
    this.request = request;
  }
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Runtime {
  readonly #send: Send;
  readonly #disk: Disk | undefined;
  #instance!: MainModule;
  #image!: Uint8Array;
  /** What preparing commands left, the most recently used last. */
  readonly #prepared = new Map<string, Uint8Array>();
  #restarted = false;
  /** The stack lies below the data and grows down, so this is where both start. */
  #stackTop = 0;
  #files: JobFiles | undefined;
  #output: { stream: Stream; chunks: Uint8Array[]; size: number } | undefined;
  /** Events that wait for the next message. They follow any output that waits. */
  #held: PackedEvent[] = [];
  #errors = '';

  private constructor(send: Send, disk?: Disk) {
    this.#send = send;
    this.#disk = disk;
  }

  static async create(module: WebAssembly.Module, send: Send, disk?: Disk): Promise<Runtime> {
    const runtime = new Runtime(send, disk);
    const instance = await new Promise<MainModule>((resolve, reject) => {
      createInstance({
        instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) {
          WebAssembly.instantiate(module, imports).then(done, reject);
        },
        onOutput: (stream: Stream, bytes: Uint8Array) => runtime.#write(stream, bytes),
        printErr: () => undefined,
      }).then(resolve, reject);
    });
    instance.initialize();
    runtime.#instance = instance;
    runtime.#stackTop = instance.stackSave() as number;
    runtime.#image = runtime.#copy();
    return runtime;
  }

  get isBloated(): boolean {
    return this.#memory.length > keepBytes;
  }

  run(job: Job): void {
    const files = new JobFiles(job.files, job.disk ? this.#disk : undefined, (name, bytes) =>
      this.#post({ name: `disk:${name}`, bytes }),
    );
    this.#files = files;
    this.#errors = '';
    this.#restarted = false;
    let ending: Ending<unknown>;
    try {
      ending = this.#runRestarting(job.command, JSON.stringify(job.request));
    } catch (thrown) {
      this.#flush();
      const stackIsFull = this.#memory.subarray(floorBytes / 2, floorBytes).some(Boolean);
      ending = explainCrash(thrown, this.#errors, stackIsFull);
    }
    const heapBytes = this.#instance.heapEnd();
    this.#post({ ending: { ...ending, heapBytes, read: [...files.used] } });
    this.#files = undefined;
    this.#restore(this.#image);
  }

  #call(command: string, request: string): Ending<unknown> {
    return JSON.parse(this.#instance.run(command, request, this.#host)) as Ending<unknown>;
  }

  #runRestarting(command: string, request: string): Ending<unknown> {
    try {
      return this.#call(command, request);
    } catch (thrown) {
      if (!(thrown instanceof Restart)) throw thrown;
      const image = this.#prepared.get(thrown.message) ?? this.#prepare(thrown);
      this.#prepared.delete(thrown.message);
      this.#prepared.set(thrown.message, image);
      for (const key of [...this.#prepared.keys()].slice(0, -keptImages))
        this.#prepared.delete(key);
      this.#restore(image);
      this.#restarted = true;
      return this.#call(command, request);
    }
  }

  /** If preparing fails, the command does the same work itself, and reports the failure. */
  #prepare({ command, request }: Restart): Uint8Array {
    this.#restore(this.#image);
    try {
      const ending = this.#call(command, request);
      return ending.status === 'ok' && ending.value === true ? this.#copy() : this.#image;
    } catch {
      return this.#image;
    } finally {
      this.#output = undefined;
    }
  }

  #copy(): Uint8Array {
    return this.#memory.slice(this.#stackTop, this.#instance.heapEnd());
  }

  #restore(image: Uint8Array): void {
    this.#instance.stackRestore(this.#stackTop);
    this.#memory.set(image, this.#stackTop);
    this.#memory.fill(0, 0, floorBytes);
  }

  get #memory(): Uint8Array {
    return this.#instance.HEAPU8 as Uint8Array;
  }

  readonly #host = {
    readFile: (path: string): Uint8Array | undefined => this.#files?.read(path),
    findFile: (path: string, anyCase: boolean): string | undefined =>
      this.#files?.find(path, anyCase),
    writeFile: (name: string, bytes: Uint8Array): void =>
      this.#post({ name, bytes: bytes.slice() }),
    emit: (json: Uint8Array, text?: Uint8Array): void => {
      this.#held.push([decoder.decode(json), text && decoder.decode(text)]);
      // A step's end waits for the next one's start, which halves the messages. A start never waits:
      // it names the pass if the time runs out.
      if (!text) this.#flush();
    },
    restartAfter: (command: string, request: string): void => {
      if (!this.#restarted) throw new Restart(command, request);
    },
  };

  #post(message: FromWorker): void {
    this.#flush();
    this.#send(message);
  }

  /** LLVM writes in small pieces, which are gathered into few messages. */
  #write(stream: Stream, bytes: Uint8Array): void {
    const output = this.#output;
    if (output?.stream !== stream || output.size > 2 ** 16 || this.#held.length > 0) this.#flush();
    this.#output ??= { stream, chunks: [], size: 0 };
    this.#output.chunks.push(bytes);
    this.#output.size += bytes.length;
  }

  #flush(): void {
    this.#flushOutput();
    if (this.#held.length > 0) this.#send({ events: this.#held.splice(0) });
  }

  #flushOutput(): void {
    if (!this.#output) return;
    const { stream, chunks, size } = this.#output;
    this.#output = undefined;
    const bytes = new Uint8Array(size);
    let at = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    if (stream === 'stderr')
      this.#errors = (this.#errors + decoder.decode(bytes)).slice(-errorTail);
    this.#send({ stream, bytes });
  }
}
