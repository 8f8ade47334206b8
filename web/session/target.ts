// Finds a place in the source, and takes the cursor there.

import { batch, signal } from '@preact/signals';
import { normalizePath } from '../../sdk/browser.ts';
import { view } from './modes.ts';
import { activeFile, type SourceLine } from '../state/index.ts';
import { fileNames } from './project/state.ts';

export const sourceTarget = signal<{ line: number; column: number } | undefined>(undefined);

/** The tab of a file as the compiler names it, which for an include may be `./name`. */
export function tabOf({ file }: SourceLine): string | undefined {
  const names = fileNames.value;
  if (file === undefined) return names[0];
  const plain = normalizePath(file);
  return (
    names.find((name) => name === file || name === plain) ??
    names.find((name) => file.endsWith(`/${name}`))
  );
}

export function goToSource(place: SourceLine, column = 1): void {
  const name = tabOf(place);
  if (name === undefined) return;
  batch(() => {
    activeFile.value = name;
    view.value = 'source';
    sourceTarget.value = { line: place.line, column };
  });
}
