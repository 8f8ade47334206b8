// The files of one test. They are kept in memory: nothing here can write to disk.

import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import type { SourceFile } from '../core/request.ts';
import { LimitExceeded } from './errors.ts';

export const maxOutputBytes = 64 * 2 ** 20;

export type Content = SourceFile['content'];

/** Without a byte-order mark. */
export function toText(content: Content): string {
  return new TextDecoder().decode(bytesOf(content));
}

export function checkSize(bytes: number): void {
  if (bytes > maxOutputBytes) {
    throw new LimitExceeded(`limit of ${maxOutputBytes / 2 ** 20} MB for a test's output exceeded`);
  }
}

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  checkSize(size);
  const whole = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (whole.set(chunk, offset), offset + chunk.length), 0);
  return whole;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** Folders are implied by the files in them. */
export class Folder {
  readonly #files = new Map<string, Uint8Array>();
  /** What a line that could not be run might have written, and why it could not. */
  readonly unknown = new Map<string, Error>();
  #size = 0;

  get(path: string): Uint8Array | undefined {
    return path === '/dev/null' ? new Uint8Array() : this.#files.get(normalizePath(path));
  }

  set(path: string, content: Content): void {
    if (path === '/dev/null') return;
    const [name, bytes] = [normalizePath(path), bytesOf(content)];
    checkSize((this.#size += bytes.length - (this.#files.get(name)?.length ?? 0)));
    this.#files.set(name, bytes);
    this.unknown.delete(name);
  }

  /** The file at a path, or the files below it. */
  list(path: string): string[] {
    const folder = normalizePath(path);
    return [...this.#files.keys()].filter((name) => isWithin(name, folder));
  }

  remove(path: string): void {
    for (const name of this.list(path)) {
      this.#size -= this.#files.get(name)?.length ?? 0;
      this.#files.delete(name);
    }
    this.unknown.delete(normalizePath(path));
  }

  all(): SourceFile[] {
    return [...this.#files].map(([name, content]) => ({ name, content }));
  }
}
