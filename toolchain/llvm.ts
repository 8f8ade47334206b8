// The built LLVM: from the cache, from a prebuilt archive, or from source.

import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { buildLLVM, wasm } from './build.ts';
import { cacheDirectory, llvmDirectory, makeOnce, recipeHash } from './cache.ts';
import { download, unpack } from './download.ts';
import { installFiles, installLibrary } from './install.ts';
import { checkMachine } from './machine.ts';
import { announce, run, SetupError } from './process.ts';
import { getSource } from './source.ts';
import { getTools } from './tools.ts';

const hashFile = 'recipe.txt';

export async function usePrebuilt(place: string, directory: string): Promise<void> {
  announce(`Unpacking the prebuilt LLVM from ${place}`);
  if (/^https?:/.test(place)) {
    const archive = `${directory}.tar.gz`;
    await download(place, archive);
    await unpack(archive, directory).finally(() => rm(archive));
  } else {
    // npm runs scripts in the package's folder, and records where it was called.
    const archive = resolve(process.env.INIT_CWD ?? '.', place);
    if (!existsSync(archive)) throw new SetupError(`DXSTEP_PREBUILT: ${archive} does not exist.`);
    await unpack(archive, directory);
  }
  const hash = await readFile(join(directory, hashFile), 'utf8').catch(() => 'none');
  if (hash !== recipeHash()) {
    throw new SetupError(
      `${place} was built from recipe ${hash}, and this checkout needs ${recipeHash()}.`,
    );
  }
}

async function buildFromSource(directory: string): Promise<void> {
  checkMachine();
  const [env, source] = await Promise.all([getTools(), getSource()]);
  const tree = await buildLLVM(source, wasm, env);
  await installFiles(tree, directory);
  await installLibrary(tree, directory, env);
  await writeFile(join(directory, hashFile), recipeHash());
}

export function getLLVM(): Promise<string> {
  const prebuilt = process.env.DXSTEP_PREBUILT;
  return makeOnce(llvmDirectory(), (partial) =>
    prebuilt ? usePrebuilt(prebuilt, partial) : buildFromSource(partial),
  );
}

/** Writes the archive that DXSTEP_PREBUILT takes, and returns its path. */
export async function packLLVM(path?: string): Promise<string> {
  const name = basename(await getLLVM());
  const archive = resolve(process.env.INIT_CWD ?? '.', path ?? `dxstep-${name}.tar.gz`);
  await run('tar', ['-czf', archive, '-C', cacheDirectory, name]);
  return archive;
}
