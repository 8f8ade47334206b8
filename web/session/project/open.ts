// Opens a project, and chooses its shader.

import { args, extras, files, openWorkspace, paneId } from '../../state/index.ts';
import { message } from '../messages.ts';
import { view } from '../modes.ts';
import { optionValue, withoutOption } from '../options.ts';
import { readFolder, type Folder } from './folders.ts';
import { isShader } from './names.ts';
import { fileNamed, keepProject, project } from './state.ts';

export async function openProject(folder: Folder): Promise<void> {
  const { name, files: all } = await readFolder(folder);
  const first = all.find((file) => isShader(file.name));
  if (!first) throw new Error('There is no shader in it, such as a file that ends in .hlsl.');
  const id = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1)).join()}`;
  const contents = new Map(all.map((file) => [file.name, file.content]));
  const isStored = await keepProject({ id, name, files: contents });
  const { compare } = extras.value;
  openWorkspace({
    files: [first],
    args: [],
    pane: 'result',
    extras: { project: id, ...(compare ? { compare } : {}) },
  });
  view.value = 'source';
  if (isStored) return;
  const text = `The browser could not store ${name}, so a reload keeps only the open tabs.`;
  message.value = { kind: 'warning', text };
}

/** The options that are not about one shader, such as -I and -D. */
function sharedOptions(): string[] {
  return withoutOption(args.value, '-T', '-E', '--continue', '--after', '--run-line');
}

/** The files that were edited come along. */
export function chooseShader(name: string, options = sharedOptions()): void {
  const [shader, editedIR] = [fileNamed(name), optionValue(args.value, '--continue')];
  if (!shader) return;
  const edited = files.value.filter(
    (file) =>
      ![name, editedIR].includes(file.name) && file.content !== project.value?.files.get(file.name),
  );
  const { project: id, compare } = extras.value;
  const kept = Object.entries({ project: id, compare }).filter(([, value]) => value !== undefined);
  openWorkspace({
    files: [shader, ...edited],
    args: options,
    pane: paneId.value,
    extras: Object.fromEntries(kept),
  });
}
