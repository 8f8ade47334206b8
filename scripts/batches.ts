// Groups dxstep's own C++ files for CMake's unity build, which the compiler and clang-tidy then both go by.

import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { planBatches } from '../toolchain/batches.ts';
import { root } from './root.ts';

interface Source {
  /** Below native/. */
  path: string;
  text: string;
}

// An edit compiles the whole batch again.
const mostFiles = 8;

// These would reach into the files that follow, and clang-tidy finds an unused one only in a main file.
const leaking = /^\s*(#\s*define|using [\w:]+;)/m;

/** Only files of one layer that see the same namespaces share a batch. */
export function groupSources(sources: Source[]): string[][] {
  const alike = new Map<string, Source[]>();
  for (const source of sources.filter(({ text }) => !leaking.test(text))) {
    const seen = new Set(source.text.match(/^using namespace [\w:]+;/gm));
    const key = [source.path.split('/')[0], ...[...seen].sort()].join();
    alike.set(key, [...(alike.get(key) ?? []), source]);
  }
  return [...alike.values()]
    .flatMap((files) => planBatches(files, mostFiles))
    .filter(({ length }) => length > 1)
    .map((batch) => batch.map(({ path }) => path));
}

/** Writes the file that native/CMakeLists.txt includes from the folder `build`. */
export async function writeGroups(build: string): Promise<void> {
  const folder = join(root, 'native');
  const paths = (await readdir(folder, { recursive: true })).filter((path) =>
    path.endsWith('.cpp'),
  );
  const sources = await Promise.all(
    paths.sort().map(async (path) => ({ path, text: await readFile(join(folder, path), 'utf8') })),
  );
  const lines = groupSources(sources).map((batch) => {
    const name = batch[0]!.replace(/\W/g, '_');
    return `set_source_files_properties(${batch.join(' ')} PROPERTIES UNITY_GROUP ${name})\n`;
  });
  await mkdir(build, { recursive: true });
  await writeFile(join(build, 'groups.cmake'), lines.join(''));
}
