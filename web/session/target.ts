// Finds a place in the source, and takes the cursor there.

import { batch, signal } from '@preact/signals';
import { view } from './modes.ts';
import { activeFile, files, type SourceLine } from '../state/index.ts';

export const sourceTarget = signal<{ line: number; column: number } | undefined>(undefined);

/** The tab of a file as the compiler names it, which for an include may be `./name`. */
export function tabOf({ file }: SourceLine): string | undefined {
  const names = files.value.map(({ name }) => name);
  if (file === undefined) return names[0];
  return names.find((name) => name === file) ?? names.find((name) => file.endsWith(`/${name}`));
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
