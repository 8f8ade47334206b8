// The recipe, and where its products are kept: outside the checkout, so that clones share them.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import recipe from './recipe.json' with { type: 'json' };

export { recipe };

export const cacheDirectory = resolve(
  process.env.DXSTEP_CACHE ??
    join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'dxstep'),
);

export function recipeFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** Covers all that decides what the built LLVM holds. `list` is the file that only this kind of build reads. */
export function recipeHash(list = 'batched.txt'): string {
  const hash = createHash('sha256');
  for (const name of ['recipe.json', 'objects.txt', 'contents.json', 'overrides.cmake', list]) {
    hash.update(readFileSync(recipeFile(name), 'utf8').replaceAll('\r\n', '\n'));
  }
  return hash.digest('hex').slice(0, 12);
}

export function llvmDirectory(): string {
  return join(cacheDirectory, `llvm-${recipe.version}-${recipeHash()}`);
}

/** Makes `path` unless it exists. `make` works under another name, so that an interruption leaves no half. */
export async function makeOnce(
  path: string,
  make: (partial: string) => Promise<void>,
): Promise<string> {
  if (existsSync(path)) return path;
  const partial = `${path}.partial`;
  await rm(partial, { recursive: true, force: true });
  await mkdir(dirname(path), { recursive: true });
  await make(partial);
  await rename(partial, path);
  return path;
}
