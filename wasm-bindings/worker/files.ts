// The files that one job can read: those that came with it, and then those on disk.

import { normalizePath } from '../path.ts';
import { bytesOf, type Files } from '../protocol.ts';

export interface Disk {
  /** The same for every spelling of a path, whether or not there is such a file. */
  identify(path: string): string;
  /** The path of the file that is there; with `anyCase`, as the disk spells it. */
  find(path: string, anyCase: boolean): string | undefined;
  read(path: string): Uint8Array;
}

export class JobFiles {
  /** The names of those that were read, in order. */
  readonly used = new Set<string>();
  readonly #given: Files;
  readonly #disk: Disk | undefined;
  readonly #onDiskRead: (name: string, bytes: Uint8Array) => void;
  /** A file's name is the one it was given under, or else the first that it was asked for by. */
  #names: Map<string, string> | undefined;

  constructor(
    given: Files,
    disk: Disk | undefined,
    onDiskRead: (name: string, bytes: Uint8Array) => void,
  ) {
    this.#given = given;
    this.#disk = disk;
    this.#onDiskRead = onDiskRead;
  }

  /** The same files, for a look that does not count as reading them. */
  probe(): JobFiles {
    return new JobFiles(this.#given, this.#disk, () => undefined);
  }

  /** The one name of the file that `path` spells. */
  find(path: string, anyCase = false): string | undefined {
    if (Object.hasOwn(this.#given, path)) return path;
    const given = Object.keys(this.#given);
    const names = (this.#names ??= new Map(
      given.toReversed().map((name) => [this.#identify(name), name]),
    ));
    const folded = (name: string): string => normalizePath(name).toLowerCase();
    const known =
      names.get(this.#identify(path)) ??
      (anyCase ? given.find((name) => folded(name) === folded(path)) : undefined);
    if (known !== undefined) return known;

    const found = this.#disk?.find(path, anyCase);
    if (found === undefined) return undefined;
    const identity = this.#identify(found);
    if (!names.has(identity)) names.set(identity, found);
    return names.get(identity);
  }

  read(path: string): Uint8Array | undefined {
    const name = this.find(path);
    if (name === undefined) return undefined;
    this.used.add(name);
    if (Object.hasOwn(this.#given, name)) return bytesOf(this.#given[name] ?? '');
    const bytes = this.#disk?.read(name);
    if (bytes) this.#onDiskRead(name, bytes);
    return bytes;
  }

  #identify(path: string): string {
    const normal = normalizePath(path);
    return this.#disk?.identify(normal) ?? normal;
  }
}
