// Gets LLVM's source: Debian's archive through the machine's own mirror, or else LLVM's release.

import { existsSync } from 'node:fs';
import { createHash } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheDirectory, makeOnce, recipe } from './cache.ts';
import { download, unpack } from './download.ts';
import { announce, capture, findProgram, firstThatWorks, run, SetupError } from './process.ts';

const { debian, upstream, folders } = recipe.sources;

async function fromDebian(): Promise<string> {
  const helper = '/usr/lib/apt/apt-helper';
  if (!findProgram(['apt-get']) || !existsSync(helper)) throw new SetupError('there is no apt');
  const listed = await capture('apt-get', [
    'indextargets',
    '--no-release-info',
    '--format',
    '$(REPO_URI)',
  ]);
  const mirrors = new Set(listed.split('\n').filter((uri) => /\/debian\/?$/.test(uri)));
  if (mirrors.size === 0) throw new SetupError('apt is set up with no Debian mirror');
  return makeOnce(join(cacheDirectory, 'downloads', `${debian.top}.orig.tar.xz`), (partial) =>
    firstThatWorks(
      debian.path,
      Object.fromEntries(
        [...mirrors].map((mirror) => [
          mirror,
          () =>
            run(helper, [
              'download-file',
              mirror.replace(/\/?$/, '/') + debian.path,
              partial,
              `SHA256:${debian.sha256}`,
            ]),
        ]),
      ),
    ),
  );
}

/** A digest of the C++ and TableGen that goes into the build, however it was packed. */
export async function digestSource(directory: string): Promise<string> {
  const hash = createHash('sha256');
  for (const folder of upstream.checked) {
    const names = await readdir(join(directory, folder), { recursive: true });
    for (const name of names.filter((path) => /\.(c|cpp|h|def|inc|td)$/.test(path)).sort()) {
      hash.update(`${folder}/${name}\0`).update(await readFile(join(directory, folder, name)));
    }
  }
  return hash.digest('hex');
}

/** Debian repacks the release, so the two archives differ, and this one is checked by its content. */
export async function unpackRelease(
  url: string,
  expected: string,
  directory: string,
): Promise<void> {
  const archive = `${directory}.tar.xz`;
  try {
    await download(url, archive);
    await unpack(
      archive,
      directory,
      folders.map((folder) => `${upstream.top}/${folder}`),
    );
  } finally {
    await rm(archive, { force: true });
  }
  const found = await digestSource(directory);
  if (found !== expected)
    throw new SetupError(`its sources have the digest ${found}, not ${expected}`);
}

export function getSource(): Promise<string> {
  return makeOnce(join(cacheDirectory, `source-${recipe.version}`), (partial) => {
    announce(`Getting the source of LLVM ${recipe.version} (about 200 MB)`);
    return firstThatWorks(`the source of LLVM ${recipe.version}`, {
      "Debian's archive": async () =>
        unpack(
          await fromDebian(),
          partial,
          folders.map((folder) => `${debian.top}/${folder}`),
        ),
      "LLVM's release (DXSTEP_LLVM_URL names a copy)": () =>
        unpackRelease(process.env.DXSTEP_LLVM_URL ?? upstream.url, upstream.digest, partial),
    });
  });
}
