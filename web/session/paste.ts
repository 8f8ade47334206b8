// An example's name, options and step make no sense for a shader that is pasted over it.

import { batch } from '@preact/signals';
import { activeFile, args, extras, files, paneId, stepId } from '../state/index.ts';
import { exampleOf } from './examples.ts';
import { renameFile } from './files.ts';

/** Called when a paste has replaced all the text of the file in the editor. Returns how to undo what it did. */
export function pasteOver(): (() => void) | undefined {
  const example = exampleOf({ files: files.value });
  // In a lesson, the paste is an answer to its task.
  if (example?.file !== activeFile.value || extras.value.lesson !== undefined) return undefined;
  const [options, step, pane] = [args.value, stepId.value, paneId.value];
  batch(() => {
    renameFile(example.file, 'pasted');
    if (options.join() === example.args.join()) args.value = [];
    stepId.value = undefined;
    if (pane === example.pane) paneId.value = 'result';
  });
  return () =>
    batch(() => {
      renameFile(activeFile.value, example.file);
      if (args.value.length === 0) args.value = options;
      stepId.value = step;
      paneId.value = pane;
    });
}
