// Gathers what dxstep uses of a built LLVM into one folder: the files that contents.json lists,
// and one archive of the objects.

import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { BuildTree } from './build.ts';
import contents from './contents.json' with { type: 'json' };
import { capture, run } from './process.ts';

// The identity of a pass or an analysis is only ever compared, an anchor only pulls in its file, and a
// call through a missing vtable traps.
// Any other data that is left out, such as an option, would silently read as zero.
const onlyAddressMatters = /^_ZTV|(3Key|ID)E$/;

export const isAnchor = (name: string): boolean => name.endsWith('AnchorSourceE');

export async function installFiles(tree: BuildTree, directory: string): Promise<void> {
  for (const { from, to, match } of contents) {
    const folder = from.replace(/^source/, () => tree.source).replace(/^build/, () => tree.build);
    const pattern = new RegExp(match);
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      const path = relative(folder, join(entry.parentPath, entry.name));
      if (!entry.isFile() || !pattern.test(path)) continue;
      await mkdir(dirname(join(directory, to, path)), { recursive: true });
      await copyFile(join(folder, path), join(directory, to, path));
    }
  }
}

/** The symbols of LLVM that `library` uses and does not define. */
export async function missingSymbols(nm: string, library: string): Promise<string[]> {
  const symbols = async (which: string): Promise<Set<string>> =>
    new Set((await capture(nm, [which, '--extern-only', '--quiet', '-j', library])).split('\n'));
  const defined = await symbols('--defined-only');
  return [...(await symbols('--undefined-only'))].filter(
    (name) => !defined.has(name) && /llvm|clang/.test(name),
  );
}

export async function installLibrary(
  tree: BuildTree,
  directory: string,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const library = join(directory, 'lib', 'libLLVM.a');
  await mkdir(dirname(library), { recursive: true });
  await run('emar', ['qcs', library, ...tree.objects], { cwd: tree.build, env });

  const tools = (await capture('em-config', ['LLVM_ROOT'], { env })).trim();
  const missing = await missingSymbols(join(tools, 'llvm-nm'), library);
  const leftOut = missing.filter((name) => onlyAddressMatters.test(name) || isAnchor(name));
  await writeFile(join(directory, 'lib', 'left-out.txt'), leftOut.join('\n') + '\n');
}
