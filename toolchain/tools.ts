// Gets Emscripten, CMake and Ninja, and the environment in which they work.

import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cacheDirectory, makeOnce, recipe } from './cache.ts';
import { download, unpack } from './download.ts';
import {
  announce,
  capture,
  findProgram,
  firstThatWorks,
  requireProgram,
  run,
  SetupError,
} from './process.ts';

export const toolsDirectory = join(cacheDirectory, 'tools');

function withPath(folders: string[], more: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  return { ...process.env, ...more, PATH: [...folders, process.env.PATH].join(delimiter) };
}

/** These tools record where they were installed, so a mark tells a whole install from a half. */
async function installOnce(
  name: string,
  install: (prefix: string) => Promise<void>,
): Promise<string> {
  const prefix = join(toolsDirectory, name);
  if (existsSync(`${prefix}.installed`)) return prefix;
  await rm(prefix, { recursive: true, force: true });
  await install(prefix);
  await writeFile(`${prefix}.installed`, '');
  return prefix;
}

async function fromConda(): Promise<NodeJS.ProcessEnv> {
  const create = (name: string, packages: string[]): Promise<string> =>
    installOnce(name, (prefix) => {
      const conda = requireProgram(['micromamba', 'mamba', 'conda'], 'for this');
      announce(`Installing ${packages.join(', ')}`);
      return run(conda, [
        'create',
        '-y',
        '-q',
        '-p',
        prefix,
        '--override-channels',
        '-c',
        'conda-forge',
        ...packages,
      ]);
    });
  const { emscripten, binaryen } = recipe;
  const main = await create(`emscripten-${emscripten}`, [
    `emscripten=${emscripten}`,
    'cmake',
    'ninja',
  ]);
  // The binaryen that comes with that package is too old for an optimized link.
  const newer = await create(`binaryen-${binaryen}`, [`binaryen=${binaryen}`]);
  return withPath([join(main, 'bin')], { EM_BINARYEN_ROOT: newer });
}

function requireBuildTools(): void {
  for (const name of ['cmake', 'ninja', 'python3']) requireProgram([name], 'beside Emscripten');
}

async function fromPath(): Promise<NodeJS.ProcessEnv> {
  const emcc = findProgram(['emcc']);
  if (!emcc) throw new SetupError('there is no emcc on the PATH');
  const version = (await capture(emcc, ['-dumpversion'])).trim();
  if (version !== recipe.emscripten) throw new SetupError(`${emcc} is version ${version}`);
  requireBuildTools();
  return process.env;
}

async function fromEmsdk(): Promise<NodeJS.ProcessEnv> {
  requireBuildTools();
  const version = recipe.emscripten;
  const sdk = await installOnce(`emsdk-${version}`, async (prefix) => {
    announce(`Installing Emscripten ${version} with emsdk`);
    const url = process.env.DXSTEP_EMSDK_URL ?? recipe.emsdk;
    const archive = join(cacheDirectory, 'downloads', `emsdk-${version}.tar.gz`);
    await unpack(await makeOnce(archive, (partial) => download(url, partial)), prefix);
    for (const verb of ['install', 'activate']) await run(join(prefix, 'emsdk'), [verb, version]);
  });
  return withPath([join(sdk, 'upstream', 'emscripten')], { EM_CONFIG: join(sdk, '.emscripten') });
}

let found: Promise<NodeJS.ProcessEnv> | undefined;

/** An environment with `emcmake`, `emar`, `cmake` and `ninja` on its PATH. */
export function getTools(): Promise<NodeJS.ProcessEnv> {
  return (found ??= firstThatWorks(`Emscripten ${recipe.emscripten}`, {
    'conda-forge': fromConda,
    'an installed Emscripten': fromPath,
    emsdk: fromEmsdk,
  }));
}
