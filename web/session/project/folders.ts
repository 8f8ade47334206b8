// Reads the shaders of a folder or a zip, and what they may include. An engine's textures and C++ sources stay unread.

import { unzipSync } from 'fflate';
import { isUtf16, limits, normalizePath, type SourceFile } from '../../../sdk/browser.ts';
import { readBytes } from '../text.ts';
import { isHeader, isShader, mentionFinder } from './names.ts';

const mostMegabytes = 64;

export interface Folder {
  /** For files that have no folder in common. */
  name: string;
  sizes: Map<string, number>;
  read: (paths: string[]) => Promise<Uint8Array[]>;
}

/** Files by their paths. */
export function folderOf(files: Map<string, File>): Folder {
  const bytes = async (path: string): Promise<Uint8Array> =>
    new Uint8Array((await files.get(path)?.arrayBuffer()) ?? []);
  return {
    name: 'Files',
    sizes: new Map([...files].map(([path, { size }]) => [path, size])),
    read: (paths) => Promise.all(paths.map(bytes)),
  };
}

export async function zipOf(file: File): Promise<Folder> {
  const zip = new Uint8Array(await file.arrayBuffer());
  const sizes = new Map<string, number>();
  unzipSync(zip, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  const read = (paths: string[]): Promise<Uint8Array[]> => {
    const wanted = new Set(paths);
    const found = unzipSync(zip, { filter: ({ name }) => wanted.has(name) });
    return Promise.resolve(paths.map((path) => found[path] ?? new Uint8Array()));
  };
  return { name: file.name, sizes, read };
}

/** Of version control, editors and the Finder. */
const isHidden = (path: string): boolean => /(^|[/\\])(\.[^./\\]|__MACOSX)/.test(path);

/** The files in dropped folders, by their paths. */
export async function filesIn(entries: FileSystemEntry[]): Promise<[string, File][]> {
  const inside = async (entry: FileSystemEntry): Promise<[string, File][]> => {
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) =>
        (entry as FileSystemFileEntry).file(...settle),
      );
      return [[entry.fullPath.slice(1), file]];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: FileSystemEntry[] = [];
    // They come a hundred at a time.
    for (;;) {
      const more = await new Promise<FileSystemEntry[]>((...settle) =>
        reader.readEntries(...settle),
      );
      if (more.length === 0) return filesIn(children.filter(({ name }) => !isHidden(name)));
      children.push(...more);
    }
  };
  return (await Promise.all(entries.map(inside))).flat();
}

/** The folder that holds all the others gives its name, and is left out of the paths. */
export async function readFolder(folder: Folder): Promise<{ name: string; files: SourceFile[] }> {
  const { sizes } = folder;
  const paths = [...sizes.keys()].filter((path) => !/[/\\]$/.test(path) && !isHidden(path));
  const [top = ''] = normalizePath(paths[0] ?? '').split('/');
  const hasTop = paths.every((path) => normalizePath(path).startsWith(`${top}/`));

  const isKnown = (path: string): boolean =>
    isShader(path) || isHeader(path) || /\.rsp$/i.test(path);
  const mentioned = mentionFinder(
    paths.filter((path) => !isKnown(path) && (sizes.get(path) ?? 0) <= limits.inputBytes),
  );
  const files: SourceFile[] = [];
  let size = 0;
  for (let next = paths.filter(isKnown); next.length > 0;) {
    size += next.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0);
    if (size > mostMegabytes * 2 ** 20) {
      throw new Error(`The shaders and headers exceed ${mostMegabytes} MB. Open a smaller folder.`);
    }
    const [wave, contents] = [next, await folder.read(next)];
    next = [];
    for (const [at, bytes] of contents.entries()) {
      const path = wave[at] ?? '';
      if (!isKnown(path) && bytes.includes(0) && !isUtf16(bytes)) continue;
      const file = await readBytes(normalizePath(path).slice(hasTop ? top.length + 1 : 0), bytes);
      files.push(file);
      if (typeof file.content === 'string') next.push(...mentioned(file.content));
    }
  }
  files.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return { name: hasTop ? top : folder.name, files };
}
