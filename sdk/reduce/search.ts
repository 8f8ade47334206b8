// Delta debugging: every pass tries to take out all that it can, then halves, then quarters, and so on.

import type { ReplyOf } from '../../schema/commands.ts';
import type { CutLanguage } from '../../schema/requests.ts';
import type { Engine } from '../core/run.ts';

type Cut = ReplyOf<'reduceCut'>;

export interface SearchOptions {
  language: CutLanguage;
  entry: string;
  signal?: AbortSignal;
  /** Tries a candidate. Each that it accepts is the best so far. */
  accept: (text: string, pass: string) => Promise<boolean>;
}

export class Search {
  readonly #engine: Engine;
  readonly #options: SearchOptions;
  readonly #tried = new Set<string>();
  /** What each pass could take out of the best text. */
  readonly #totals = new Map<string, number>();
  #best: string;

  constructor(engine: Engine, text: string, options: SearchOptions) {
    this.#engine = engine;
    this.#best = text;
    this.#options = options;
  }

  /** Ends when no single cut of any pass is accepted. */
  async run(): Promise<void> {
    const { language, signal } = this.#options;
    const passes = await this.#engine.call('reducePasses', { language }, { signal });

    // Most of what a shader includes is never used.
    if (language === 'hlsl') await this.#try('unused', 0, this.#best.length);
    // Statements take most of a shader with them, and so make every later try quicker.
    if (language === 'hlsl') await this.#coarse(['comments', 'statements']);
    await this.#coarse(passes);

    for (let before; before !== this.#best;) {
      before = this.#best;
      for (const pass of passes) await this.#sweep(pass, 1);
    }
  }

  /** Takes turns among the passes, since any of them may leave the others little to do. */
  async #coarse(passes: string[]): Promise<void> {
    for (let parts = 1; passes.length > 0; parts *= 2) {
      const next: string[] = [];
      for (const pass of passes) {
        const size = Math.ceil((await this.#total(pass)) / parts);
        if (size <= 1 && parts > 1) continue;
        await this.#sweep(pass, Math.max(size, 1));
        next.push(pass);
      }
      passes = next;
    }
  }

  /** Goes from the end, where uses are, to the start, where what they use is declared. */
  async #sweep(pass: string, size: number): Promise<void> {
    let total = await this.#total(pass);
    for (let kept = 0; kept < total;) {
      const from = Math.max(total - kept - size, 0);
      if (await this.#try(pass, from, total - kept - from)) {
        if (this.#options.language === 'hlsl') await this.#try('unused', 0, this.#best.length);
        total = await this.#total(pass);
      } else {
        kept += size;
      }
    }
  }

  async #try(pass: string, from: number, count: number): Promise<boolean> {
    const { text, digest } = await this.#cut(pass, from, count);
    if (text === undefined || digest === undefined || this.#tried.has(digest)) return false;
    this.#tried.add(digest);
    if (!(await this.#options.accept(text, pass))) return false;
    this.#best = text;
    this.#totals.clear();
    return true;
  }

  async #total(pass: string): Promise<number> {
    const total = this.#totals.get(pass) ?? (await this.#cut(pass, 0, 0)).total;
    this.#totals.set(pass, total);
    return total;
  }

  async #cut(pass: string, from: number, count: number): Promise<Cut> {
    const { language, entry, signal } = this.#options;
    const result = await this.#engine.attempt(
      'reduceCut',
      { language, pass, from, count, entry },
      { files: { input: this.#best }, signal },
    );
    // A delta pass may itself crash on odd IR; the other passes still apply.
    return result.status === 'ok' ? result.value : { total: 0 };
  }
}
