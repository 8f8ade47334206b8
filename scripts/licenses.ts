// Gathers the licence notices of everything that the site and the package contain.

import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getLLVM } from '../toolchain/llvm.ts';
import { capture } from '../toolchain/process.ts';
import { getTools } from '../toolchain/tools.ts';
import { root } from './root.ts';

const bundledPackages = [
  '@dagrejs/dagre',
  '@dagrejs/graphlib',
  'brotli-dec-wasm',
  'fast-png',
  'fflate',
  'idb-keyval',
  'iobuffer',
  'monaco-editor',
  'preact',
  '@preact/signals',
  '@preact/signals-core',
  'valibot',
  'sirv',
  'mrmime',
  'totalist',
  '@polka/url',
  'workbox-core',
  'workbox-window',
  'vite',
];

async function packageNotices(name: string): Promise<[string, string][]> {
  const folder = join(root, 'node_modules', name);
  const files = (await readdir(folder)).filter((file) =>
    /^(licen[sc]e|thirdpartynotices)/i.test(file),
  );
  return files.map((file) => [`${name}: ${file}`, join(folder, file)]);
}

export async function writeLicenses(path: string): Promise<void> {
  const llvm = join(await getLLVM(), 'licenses/llvm');
  const env = await getTools();
  const emscripten = (await capture('em-config', ['EMSCRIPTEN_ROOT'], { env })).trim();
  const notices: [string, string][] = [
    ['dxstep', join(root, 'LICENSE')],
    ['LLVM, Clang, libc++ and compiler-rt', join(llvm, 'LICENSE.TXT')],
    ["LLVM's regular expressions", join(llvm, 'lib/Support/COPYRIGHT.regex')],
    ['BLAKE3, in LLVM', join(llvm, 'lib/Support/BLAKE3/LICENSE')],
    ['Emscripten', join(emscripten, 'LICENSE')],
    ['musl, in Emscripten', join(emscripten, 'system/lib/libc/musl/COPYRIGHT')],
    ...(await Promise.all(bundledPackages.map(packageNotices))).flat(),
  ];
  const rule = '='.repeat(80);
  const sections = notices.map(
    async ([title, file]) => `${rule}\n${title}\n${rule}\n\n${await readFile(file, 'utf8')}`,
  );
  await writeFile(path, (await Promise.all(sections)).join('\n\n'));
}
