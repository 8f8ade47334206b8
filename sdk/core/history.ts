// The text of every step of a run, kept as the edits between steps.

import type { Draft, Edit } from '../../schema/edits.ts';
import { numberDraft, realign } from './draft.ts';
import { applyEdits } from './edits.ts';

export class History {
  /** The edits that make each version from the one before; version 0 is empty. */
  readonly #versions: Edit[][] = [[]];
  /** The version of the input, then of each step. */
  readonly #versionOf: number[] = [0];
  /** One for each text's worth of changed lines, which bounds both a look-up's time and the memory. */
  readonly #checkpoints: { version: number; lines: string[] }[] = [];
  /** By version. */
  readonly #drafts = new Map<number, Draft>();

  /** Sets the text before the first step. */
  start(edits: Edit[]): void {
    this.#versionOf[0] = this.#versions.push(edits) - 1;
  }

  /** Adds a step. Returns its edits, which in a draft leave out the lines that are only renumbered. */
  push(edits: Edit[], draft?: Draft): Edit[] {
    if (edits.length > 0) {
      if (draft) this.#drafts.set(this.#versions.length, draft);
      this.#versions.push(edits);
    }
    const step = this.#versionOf.push(this.#versions.length - 1) - 2;
    return draft ? edits : this.edits(step);
  }

  /** What a step did to the text before it. */
  edits(step: number): Edit[] {
    const [version, previous] = [this.#version(step), this.#version(step - 1)];
    const edits = version === previous ? [] : (this.#versions[version] ?? []);
    if (edits.length === 0 || !(this.#drafts.has(version) || this.#drafts.has(previous))) {
      return edits;
    }
    return realign(this.#lines(previous), this.#lines(version), edits);
  }

  /** The text after a step; -1 is the input. */
  text(step: number): string {
    const lines = this.#lines(this.#version(step));
    return lines.length === 0 ? '' : lines.join('\n') + '\n';
  }

  #version(step: number): number {
    const version = this.#versionOf[step + 1];
    if (version === undefined) throw new RangeError(`There is no step ${step}.`);
    return version;
  }

  #lines(version: number): string[] {
    const drafts: Draft[] = [];
    for (let draft; (draft = this.#drafts.get(version - drafts.length));) {
      drafts.push(draft);
      if (draft.reached[0]) break;
    }
    const lines = this.#replay(version);
    return drafts.length > 0 ? numberDraft(lines, drafts.reverse()) : lines;
  }

  #replay(version: number): string[] {
    const start = this.#checkpoints.findLast((point) => point.version <= version);
    const lines = [...(start?.lines ?? [])];
    let work = 0;
    for (let next = (start?.version ?? 0) + 1; next <= version; next++) {
      work += applyEdits(lines, this.#versions[next] ?? []);
      if (work > lines.length && next > (this.#checkpoints.at(-1)?.version ?? 0)) {
        this.#checkpoints.push({ version: next, lines: [...lines] });
        work = 0;
      }
    }
    return lines;
  }
}
