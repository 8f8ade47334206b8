// One instance of the engine, which runs each command from the same image of its memory.
// That makes a command as isolated as a process, at the cost of copying a few megabytes.

import createInstance, { type MainModule } from '#engine';
import {
  sameBytes,
  type Ending,
  type FromWorker,
  type Job,
  type PackedEvent,
} from '../protocol.ts';
import { explainCrash } from './crash.ts';
import { JobFiles, type Disk } from './files.ts';
import { Images, type Answer, type Image } from './images.ts';
import { Pace } from './pace.ts';
import { Recent } from './recent.ts';

type Send = (message: FromWorker) => void;
type Stream = 'stdout' | 'stderr';

// Memory cannot shrink, so an instance that has grown past this is replaced.
const keepBytes = 256 * 2 ** 20;
// The bottom of the stack is kept zero: a null pointer reads it, and only a full stack writes its top half.
const floorBytes = 2 ** 16;
// How much of standard error is kept to explain a crash.
const errorTail = 4096;

/** What a command wants done before it starts. Each request goes on from the one before. */
interface Start {
  command: string;
  /** An array, as JSON. */
  requests: string;
}

/** Unwinds a command that wants to start in other memory. */
class Restart extends Error {
  readonly start: Start;

  constructor(start: Start) {
    super();
    this.start = start;
  }
}

const keptStarts = 8;

const partsOf = ({ requests }: Start): object[] => JSON.parse(requests) as object[];

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Runtime {
  readonly #send: Send;
  readonly #disk: Disk | undefined;
  /** Whether the module lacks functions, which `link` adds. A call of one traps. */
  isPartial = false;
  exports!: WebAssembly.Exports;
  #instance!: MainModule;
  #fresh!: Image;
  #current!: Image;
  readonly #images = new Images();
  /** The start that the running command has had. */
  #start: Start | undefined;
  /** That of the last few calls. An edit seldom changes it, so the next such call begins there. */
  readonly #starts = new Recent<Start>(keptStarts);
  /** While a command prepares: what it has learned of the files. */
  #answers: Answer[] | undefined;
  /** The stack lies below the data and grows down, so this is where both start. */
  #stackTop = 0;
  #files: JobFiles | undefined;
  #output: { stream: Stream; chunks: Uint8Array[]; size: number } | undefined;
  /** Events that wait for the next message. They follow any output that waits. */
  #held: PackedEvent[] = [];
  #pace = new Pace(false);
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
          WebAssembly.instantiate(module, imports).then((made) => {
            runtime.exports = made.exports;
            done(made);
          }, reject);
        },
        onOutput: (stream: Stream, bytes: Uint8Array) => runtime.#write(stream, bytes),
        printErr: () => undefined,
      }).then(resolve, reject);
    });
    instance.initialize(new Proxy(runtime.#host, { get: () => () => undefined }));
    runtime.#instance = instance;
    runtime.#stackTop = instance.stackSave() as number;
    runtime.#fresh = { memory: runtime.#copy(), answers: [] };
    return runtime;
  }

  async link(rest: WebAssembly.Module): Promise<void> {
    await WebAssembly.instantiate(rest, { primary: this.exports });
    this.isPartial = false;
  }

  get isBloated(): boolean {
    return this.#memory.length > keepBytes;
  }

  run(job: Job): void {
    const files = new JobFiles(job.files, job.disk ? this.#disk : undefined, (name, bytes) =>
      this.#post({ name: `disk:${name}`, bytes }),
    );
    this.#files = files;
    this.#pace = new Pace(job.gather);
    this.#errors = '';
    let ending: Ending<unknown>;
    try {
      ending = this.#runRestarting(job.command, JSON.stringify(job.request), files);
    } catch (thrown) {
      if (this.#mayLack(thrown)) {
        // So the messages so far are the first of those that the whole run will send.
        this.#held = [];
        this.#output = this.#answers = undefined;
        return this.#send({ needsRest: true });
      }
      this.#flush();
      const stackIsFull = this.#memory.subarray(floorBytes / 2, floorBytes).some(Boolean);
      ending = explainCrash(thrown, this.#errors, stackIsFull);
    }
    const heapBytes = this.#instance.heapEnd();
    this.#post({ ending: { ...ending, heapBytes, read: [...files.used] } });
    this.#files = undefined;
  }

  /** Each browser has its own words for a call of an absent function, so any trap is taken for one. */
  #mayLack(thrown: unknown): boolean {
    return this.isPartial && thrown instanceof WebAssembly.RuntimeError;
  }

  #call(command: string, request: string): Ending<unknown> {
    return JSON.parse(this.#instance.run(command, request, this.#host)) as Ending<unknown>;
  }

  #runRestarting(command: string, request: string, files: JobFiles): Ending<unknown> {
    const call = command + request;
    const guess = this.#starts.get(call);
    const ready = guess && this.#images.find(JSON.stringify(partsOf(guess)), files);
    this.#start = ready && guess;
    this.#restore(ready ?? this.#fresh);
    try {
      return this.#call(command, request);
    } catch (thrown) {
      if (!(thrown instanceof Restart)) throw thrown;
      const { start } = thrown;
      this.#restore(this.#imageAfter(start.command, partsOf(start), files));
      this.#start = start;
      this.#starts.set(call, start);
      return this.#call(command, request);
    }
  }

  /** If preparing fails, the command does the same work itself, and reports the failure. */
  #imageAfter(command: string, parts: object[], files: JobFiles): Image {
    if (parts.length === 0) return this.#fresh;
    const key = JSON.stringify(parts);
    const known = this.#images.find(key, files);
    if (known) return known;
    const before = this.#imageAfter(command, parts.slice(0, -1), files);
    const image = { memory: before.memory, answers: (this.#answers = [...before.answers]) };
    this.#restore(before);
    try {
      const ending = this.#call(command, JSON.stringify(parts.at(-1)));
      if (ending.status === 'ok' && ending.value === true) image.memory = this.#copy();
    } catch (thrown) {
      if (this.#mayLack(thrown)) throw thrown;
      // The memory from before stands.
    }
    this.#output = this.#answers = undefined;
    return this.#images.keep(key, image);
  }

  #copy(): Uint8Array {
    return this.#memory.slice(this.#stackTop, this.#instance.heapEnd());
  }

  #restore(image: Image): void {
    this.#current = image;
    this.#instance.stackRestore(this.#stackTop);
    this.#memory.set(image.memory, this.#stackTop);
    this.#memory.fill(0, 0, floorBytes);
  }

  get #memory(): Uint8Array {
    return this.#instance.HEAPU8 as Uint8Array;
  }

  readonly #host = {
    readFile: (path: string): Uint8Array | undefined => {
      const bytes = this.#files?.read(path);
      this.#answers?.push((files) => sameBytes(files.read(path), bytes));
      return bytes;
    },
    findFile: (path: string, anyCase: boolean): string | undefined => {
      const name = this.#files?.find(path, anyCase);
      this.#answers?.push((files) => files.find(path, anyCase) === name);
      return name;
    },
    writeFile: (name: string, bytes: Uint8Array): void =>
      this.#post({ name, bytes: bytes.slice() }),
    emit: (json: Uint8Array, text?: Uint8Array): void => {
      this.#held.push([decoder.decode(json), text && decoder.decode(text)]);
      // A step's end always waits for the next one's start, which names the pass if the time runs out.
      if (!text && this.#pace.isDue()) this.#flush();
    },
    restartAfter: (command: string, requests: string): void => {
      if (requests !== (this.#start?.requests ?? '[]')) throw new Restart({ command, requests });
      // The job has as good as read what its image was made of.
      for (const holds of this.#current.answers) holds(this.#files!);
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
    const { isGathering } = this.#pace;
    if (this.#held.length > 0) this.#send({ events: this.#held.splice(0), isGathering });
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
