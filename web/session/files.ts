// What the user does with files: open, add, rename and close them.

import { batch } from '@preact/signals';
import {
  decodeStateFile,
  isStateFile,
  limits,
  linkLimits,
  sourceFile,
  type SourceFile,
} from '../../sdk/browser.ts';
import { activeFile, args, files, messageOf, openWorkspace, replaceFile } from '../state/index.ts';
import { message } from './messages.ts';
import { openSent } from './navigation.ts';
import { optionValue, withOption, withoutOption } from './options.ts';

const isHeader = ({ name }: SourceFile): boolean => /\.(hlsli|h|hpp|fxh|inc|ush)$/i.test(name);

/** `name`, or the first of `name-2`, `name-3`… that no tab has. */
export function freeName(name: string): string {
  const taken = new Set(files.peek().map((file) => file.name));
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

async function read(chosen: File[]): Promise<void> {
  const state = chosen.find(({ name }) => isStateFile(name));
  const limit = state ? linkLimits.inflatedBytes : limits.inputBytes;
  if (chosen.reduce((sum, { size }) => sum + size, 0) > limit) {
    throw new Error(`The input size limit of ${limit / 2 ** 20} MB is exceeded.`);
  }
  if (state) return openSent(async () => decodeStateFile(await state.text()));

  const all = await Promise.all(
    chosen.map(async (file) => sourceFile(file.name, new Uint8Array(await file.arrayBuffer()))),
  );
  const main = all.find((file) => !isHeader(file));
  if (main) openWorkspace({ files: [main, ...all.filter((file) => file !== main)], args: [] });
  else for (const { name, content } of all) addFile(name, content);
}

/** Headers alone join the open files. Anything else starts a new workspace. */
export function openFiles(chosen: File[]): void {
  read(chosen).catch((error: unknown) => {
    message.value = { kind: 'error', text: `Nothing was opened. ${messageOf(error)}` };
  });
}
