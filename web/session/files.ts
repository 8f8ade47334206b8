// What the user does with files: open, add, rename and close them.

import { batch } from '@preact/signals';
import {
  decodeStateFile,
  isStateFile,
  limits,
  linkLimits,
  type SourceFile,
} from '../../sdk/browser.ts';
import {
  activeFile,
  args,
  extras,
  files,
  messageOf,
  openWorkspace,
  replaceFile,
} from '../state/index.ts';
import { message } from './messages.ts';
import { openSent } from './navigation.ts';
import { optionValue, withOption, withoutOption } from './options.ts';
import { filesIn, folderOf, zipOf } from './project/folders.ts';
import { isHeader } from './project/names.ts';
import { chooseShader, openProject } from './project/open.ts';
import { fileNames, project } from './project/state.ts';
import { readBytes } from './text.ts';

/** `name`, or the first of `name-2`, `name-3`… that no file has. */
export function freeName(name: string): string {
  const taken = new Set(fileNames.peek());
  let candidate = name;
  for (let n = 2; taken.has(candidate); n++) candidate = name.replace(/(\.[^.]*)?$/, `-${n}$1`);
  return candidate;
}

export function addFile(name: string, content: SourceFile['content']): string {
  const free = freeName(name);
  batch(() => {
    replaceFile(free, content);
    activeFile.value = free;
  });
  return free;
}

export function renameFile(from: string, to: string): void {
  if (to === '' || to === from) return;
  const name = freeName(to);
  batch(() => {
    files.value = files.value.map((file) => (file.name === from ? { ...file, name } : file));
    if (optionValue(args.value, '--continue') === from) {
      args.value = withOption(args.value, '--continue', name);
    }
    activeFile.value = name;
  });
}

export function compileFile(name: string): void {
  if (project.value) return chooseShader(name);
  files.value = files.value.toSorted((a, b) => Number(b.name === name) - Number(a.name === name));
}

export function closeFile(name: string): void {
  batch(() => {
    files.value = files.value.filter((file) => file.name !== name);
    if (optionValue(args.value, '--continue') === name) {
      args.value = withoutOption(args.value, '--continue', '--after');
    }
    activeFile.value = files.value[0]?.name ?? '';
  });
}

/** Starts a new workspace. A pinned run comes along, to be compared with it. */
export function openInput(input: SourceFile[]): void {
  const { compare } = extras.value;
  const pinned = compare === undefined ? {} : { extras: { compare }, pane: 'compare' };
  openWorkspace({ files: input, args: [], pane: 'result', ...pinned });
}

/** The open file that one from disk, which comes without its folders, is a new version of. */
function tabFor({ name }: SourceFile): string | undefined {
  const names = fileNames.value;
  if (names.includes(name)) return name;
  const [only, other] = names.filter((tab) => tab.endsWith(`/${name}`));
  return other === undefined ? only : undefined;
}

function join(joining: SourceFile[]): void {
  const replaced = joining.flatMap((file) => tabFor(file) ?? []);
  message.value = replaced[0]
    ? { kind: 'info', text: `Replaced ${replaced.join(', ')}.` }
    : undefined;
  batch(() => {
    for (const file of joining) {
      activeFile.value = tabFor(file) ?? file.name;
      replaceFile(activeFile.value, file.content);
    }
  });
}

async function read(chosen: File[]): Promise<void> {
  const zip = chosen.find(({ name }) => /\.zip$/i.test(name));
  if (zip && chosen.length > 1) throw new Error('A zip must be opened on its own.');
  if (zip) return openProject(await zipOf(zip));

  const state = chosen.find(({ name }) => isStateFile(name));
  const limit = state ? linkLimits.inflatedBytes : limits.inputBytes;
  if (chosen.reduce((sum, { size }) => sum + size, 0) > limit) {
    throw new Error(`The input size limit of ${limit / 2 ** 20} MB is exceeded.`);
  }
  if (state) return openSent(async () => decodeStateFile(await state.text()));

  const all = await Promise.all(
    chosen.map(async (file) => readBytes(file.name, new Uint8Array(await file.arrayBuffer()))),
  );
  const belongs = (file: SourceFile): boolean =>
    isHeader(file.name) || (fileNames.value.length > 1 && tabFor(file) !== undefined);
  const main = all.find((file) => !isHeader(file.name));
  if (!main || all.every(belongs)) join(all);
  else openInput([main, ...all.filter((file) => file !== main)]);
}

function report(opening: Promise<void>): void {
  opening.catch((error: unknown) => {
    message.value = { kind: 'error', text: `Nothing was opened. ${messageOf(error)}` };
  });
}

/** Headers, and new versions of the open files, join those. Anything else starts a new workspace. */
export function openFiles(chosen: File[]): void {
  report(read(chosen));
}

/** Takes the files of a folder's picker. */
export function openFolder(chosen: File[]): void {
  report(openProject(folderOf(new Map(chosen.map((file) => [file.webkitRelativePath, file])))));
}

/** Call this in the event itself, after which the browser empties `dropped`. */
export function openDropped(dropped: DataTransfer): void {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return openFiles([...dropped.files]);
  report(filesIn(entries).then((found) => openProject(folderOf(new Map(found)))));
}
