// Takes a log line by line, and keeps only what each pass changed.

import type { Edit } from '../../schema/edits.ts';
import type { CapturedStep, CapturedSteps } from '../core/outside.ts';
import type { Engine } from '../core/run.ts';
import { readSection, type Section } from './banners.ts';
import { PassReader, type LoggedPass } from './passes.ts';
import type { Change } from './splice.ts';

/** Changes wait for the engine's diff until they have this many lines. */
const linesInBatch = 20_000;

/** Without the lines that both texts begin and end with. */
function narrow({ at, before, after }: Change): Change {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  const middle = (lines: string[]): string[] => lines.slice(start, lines.length - end);
  return { at: at + start, before: middle(before), after: middle(after) };
}

/** The edits of each list of changes, from one call of the engine. */
async function diffAll(engine: Engine, lists: Change[][], signal?: AbortSignal): Promise<Edit[][]> {
  const pairs = lists.flat().map(({ before, after }): [string[], string[]] => [before, after]);
  const diffs = await engine.call('diffEach', { pairs }, { signal });
  let next = 0;
  return lists.map((changes) =>
    changes.flatMap(({ at }) =>
      (diffs[next++] ?? []).map((edit) => ({ ...edit, at: at + edit.at })),
    ),
  );
}

/** LLVM's name for each title: the legacy pass manager of LLVM 14 on, and DXC, print it in brackets. */
export async function namePasses(
  engine: Engine,
  titles: (string | undefined)[],
  signal?: AbortSignal,
): Promise<string[]> {
  const distinct = [...new Set(titles.filter((title) => title !== undefined))];
  const known = await engine.call('passNames', { titles: distinct }, { signal });
  return titles.map((title) => {
    if (title === undefined) return '(not in the log)';
    const name = Object.hasOwn(known, title) ? known[title] : / \(([\w.-]+)\)$/.exec(title)?.[1];
    return name || title || '(unnamed)';
  });
}

export class LogReader {
  /** The characters of the changed lines that are kept. */
  kept = 0;
  readonly #engine: Engine;
  readonly #signal: AbortSignal | undefined;
  readonly #passes = new PassReader();
  readonly #logged: LoggedPass[] = [];
  readonly #edits: Edit[][] = [];
  #section: Section | undefined;
  #waitingLines = 0;

  constructor(engine: Engine, signal?: AbortSignal) {
    [this.#engine, this.#signal] = [engine, signal];
  }

  /** How many passes are known to have ended. */
  get ended(): number {
    return this.#logged.length + (this.#section?.kind === 'after' ? 1 : 0);
  }

  /** Takes the module as it is before the log begins. */
  start(lines: string[]): void {
    this.#passes.take({ kind: 'start', title: '', lines });
  }

  /** Returns whether the line is a banner. */
  add(line: string): boolean {
    const next = readSection(line);
    if (next) {
      this.#close();
      this.#section = next;
    } else this.#section?.lines.push(line);
    return next !== undefined;
  }

  /** Forgets the dump that is under way, because it was cut off. */
  dropLast(): void {
    this.#section = undefined;
  }

  /** Call this now and then, so that whole dumps do not pile up. */
  async catchUp(): Promise<void> {
    if (this.#waitingLines >= linesInBatch) await this.#diff();
  }

  /** `unfinished` tells that the last step is one whose pass has only begun. */
  async finish(): Promise<CapturedSteps & { unfinished: boolean }> {
    this.#close();
    const [engine, signal, { input, running }] = [this.#engine, this.#signal, this.#passes];
    if (running) this.#logged.push({ ...running, changes: [], note: 'The log ends in this pass.' });
    await this.#diff();
    const { backend } = await engine.info();
    const names = await namePasses(
      engine,
      this.#logged.map(({ title }) => title),
      signal,
    );
    let inBackend = false;
    const steps = this.#logged.map(({ unit, loop, note, printed }, index): CapturedStep => {
      const pass = names[index] ?? '';
      inBackend ||=
        pass === backend[0] ||
        pass === 'dxilgen' ||
        (pass.startsWith('dxil-') && backend.includes(pass));
      const stage = inBackend || printed ? 'backend' : 'optimizer';
      return { pass, stage, unit, loop, note, printed, edits: this.#edits[index] ?? [] };
    });
    const whole = input.map(({ at, after }) => ({ at, remove: 0, insert: after }));
    return { input: whole, steps, unfinished: running !== undefined };
  }

  #close(): void {
    const pass = this.#section && this.#passes.take(this.#section);
    this.#section = undefined;
    if (!pass) return;
    pass.changes = pass.changes.map(narrow);
    for (const { before, after } of pass.changes)
      this.#waitingLines += before.length + after.length;
    this.#logged.push(pass);
  }

  async #diff(): Promise<void> {
    const waiting = this.#logged.slice(this.#edits.length);
    const lists = waiting.map(({ changes }) => changes.splice(0));
    this.#waitingLines = 0;
    for (const edits of await diffAll(this.#engine, lists, this.#signal)) {
      this.#edits.push(edits);
      for (const { insert } of edits)
        this.kept += insert.reduce((sum, line) => sum + line.length, 0);
    }
  }
}
