// The copies of the engine's memory that preparing commands have left (native/driver/Preamble.h).

import type { JobFiles } from './files.ts';
import { Recent } from './recent.ts';

/** Whether a job's files give the answer that a preparing command got. */
export type Answer = (files: JobFiles) => boolean;

export interface Image {
  memory: Uint8Array;
  /** Of this command, and of those that it started from. */
  answers: Answer[];
}

// A shader with headers needs five: one of Clang's headers and one of its own, both stock and extended, and
// one with the code generator. Source lines take a sixth. Each is 20 MB or more.
const kept = 6;

export class Images {
  readonly #all = new Recent<Image>(kept);

  /** An image counts only if `files` would make the same. */
  find(key: string, files: JobFiles): Image | undefined {
    const image = this.#all.get(key);
    const probe = files.probe();
    return image?.answers.every((holds) => holds(probe)) ? this.keep(key, image) : undefined;
  }

  keep(key: string, image: Image): Image {
    this.#all.set(key, image);
    return image;
  }
}
