// The text of every step of a run, kept as the edits between steps.

/** Replaces `remove` lines at `at` (from 0, in the text before the step) with `insert`. */
export interface Edit {
  at: number;
  remove: number;
  insert: string[];
}

// Bounds the edits replayed for one look-up. A checkpoint shares its lines with the edits.
const checkpointEvery = 32;

function applyEdits(lines: string[], edits: Edit[]): string[] {
  const parts: string[][] = [];
  let next = 0;
  for (const { at, remove, insert } of edits) {
    parts.push(lines.slice(next, at), insert);
    next = at + remove;
  }
  parts.push(lines.slice(next));
  return parts.flat();
}

export class History {
  /** The edits that make each version from the one before; version 0 is empty. */
  readonly #versions: Edit[][] = [[]];
  /** The version of the input, then of each step. */
  readonly #versionOf: number[] = [0];
  readonly #checkpoints: string[][] = [[]];

  /** Sets the text before the first step. */
  start(edits: Edit[]): void {
    this.#versionOf[0] = this.#versions.push(edits) - 1;
  }

  push(edits: Edit[]): void {
    if (edits.length > 0) this.#versions.push(edits);
    this.#versionOf.push(this.#versions.length - 1);
  }

  /** A number that two steps share if no step between them changed the text. */
  version(step: number): number {
    const version = this.#versionOf[step + 1];
    if (version === undefined) throw new RangeError(`There is no step ${step}.`);
    return version;
  }

  /** What a step did to the text before it. */
  edits(step: number): Edit[] {
    const version = this.version(step);
    return version === this.version(step - 1) ? [] : (this.#versions[version] ?? []);
  }

  /** The text after a step; -1 is the input. */
  text(step: number): string {
    const version = this.version(step);
    const known = Math.min(Math.floor(version / checkpointEvery), this.#checkpoints.length - 1);
    let lines = this.#checkpoints[known] ?? [];
    for (let next = known * checkpointEvery + 1; next <= version; next++) {
      lines = applyEdits(lines, this.#versions[next] ?? []);
      if (next % checkpointEvery === 0) this.#checkpoints[next / checkpointEvery] = lines;
    }
    return lines.length === 0 ? '' : lines.join('\n') + '\n';
  }
}
