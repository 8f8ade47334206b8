// Seeded choices.

import { createHash } from 'node:crypto';

export class Dice {
  readonly #seed: string;
  #thrown = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** From 0 up to, and not including, `count`. */
  below(count: number): number {
    const digest = createHash('md5').update(`${this.#seed} ${this.#thrown++}`).digest();
    return digest.readUInt32LE() % count;
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)]!;
  }

  /** Makes one of the things that apply. */
  either<T>(...makers: (false | (() => T))[]): T {
    return this.pick(makers.filter((maker) => maker !== false))();
  }
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
