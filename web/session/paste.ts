// An example's name, options and step make no sense for a shader that is pasted over it.

import { batch } from '@preact/signals';
import { exampleOf } from './examples.ts';
import { renameFile } from './files.ts';
import { activeFile, args, setExtra, stepId, workspace } from '../state/index.ts';

/** Called when a paste has replaced all the text of the file in the editor. */
export function pasteOver(): void {
  const example = exampleOf(workspace.value);
  if (example?.file !== activeFile.value) return;
  batch(() => {
    renameFile(example.file, 'pasted');
    if (args.value.join() === example.args.join()) args.value = [];
    stepId.value = undefined;
    setExtra('lesson', undefined);
  });
}
