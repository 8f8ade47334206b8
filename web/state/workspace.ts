// What the user has set up: all that a link or a draft keeps. Read the signals; change them through the actions.

import { batch, computed, signal } from '@preact/signals';
import {
  recordingOfRequest,
  type CompileRequest,
  type LinkState,
  type OutsideRecording,
  type SourceFile,
} from '../../sdk/browser.ts';

export type Workspace = LinkState;

export type Opened = Workspace & { draft: boolean };

/** The first is compiled. The content of a binary input is a Uint8Array. */
export const files = signal<SourceFile[]>([]);
/** The options, as on the command line. */
export const args = signal<string[]>([]);
/** The id of the step or milestone that the user chose. `stepIndex` in step.ts is the one shown. */
export const stepId = signal<string | undefined>(undefined);
/** The diff shows the plain form of the IR. Every line number in the state is of the exact text all the same. */
export const plain = signal(false);
export const paneId = signal<string | undefined>(undefined);
/** The name of the resource being followed, as in the binding table. */
export const selectedResource = signal<string | undefined>(undefined);
/** JSON by pane id. It may come from a stranger's link, so check its shape before use. */
export const extras = signal<Record<string, unknown>>({});
/** The name of the file in the editor. */
export const activeFile = signal('');
/** The workspace as it was last opened, before any edit. */
export const opened = signal<Opened | undefined>(undefined);
/** Counts the changes made through `typed`. */
export const keystrokes = signal(0);

/** The outside compiler's run that came with the workspace. */
export const recording = signal<OutsideRecording | undefined>(undefined);

/** It counts while the files and options are those that it was made of, so undoing an edit brings it back. */
export const fittingRecording = computed(() =>
  recordingOfRequest({ files: files.value, args: args.value, recording: recording.value }),
);

/** What is in the editor now. `run.request` is what the shown run was made from. */
export const request = computed<CompileRequest>(() => ({
  files: files.value,
  args: args.value,
  recording: fittingRecording.value,
}));

export const workspace = computed<Workspace>(() => ({
  files: files.value,
  args: args.value,
  step: stepId.value,
  plain: plain.value,
  pane: paneId.value,
  resource: selectedResource.value,
  extras: extras.value,
  recording: fittingRecording.value,
}));

/**
 * Replaces everything. The work before is kept as a draft, and Back returns to it. `draft` is for a workspace
 * that exists nowhere else, and so needs a draft before it is edited.
 */
export function openWorkspace(next: Workspace, { draft = false } = {}): void {
  batch(() => {
    files.value = next.files;
    args.value = next.args;
    stepId.value = next.step;
    plain.value = next.plain ?? false;
    paneId.value = next.pane;
    selectedResource.value = next.resource;
    extras.value = next.extras ?? {};
    recording.value = next.recording;
    activeFile.value = next.files[0]?.name ?? '';
    opened.value = { ...next, draft };
  });
}

/**
 * Makes a change that the user typed into a field or an editor. When any other change drops what was typed, the
 * workspace before it is left behind as a draft (session/keeping.ts).
 */
export function typed(change: () => void): void {
  batch(() => {
    keystrokes.value = keystrokes.peek() + 1;
    change();
  });
}

/** Sets a file's content, adding a tab if the name is new. In the editor this can be undone. */
export function replaceFile(name: string, content: SourceFile['content']): void {
  const all = files.peek();
  const index = all.findIndex((file) => file.name === name);
  files.value = index < 0 ? [...all, { name, content }] : all.with(index, { name, content });
}

export function setOptions(next: string[]): void {
  args.value = next;
}

export function selectPane(id: string): void {
  paneId.value = id;
}

// The other panes either follow a click themselves, or hold work that it must not hide.
const yieldingPanes = [undefined, 'bindings', 'flags', 'signatures', 'root-signature'];

/** Opens the pane that tells of what was clicked in an editor, unless another has to stay. */
export function offerPane(id: string): void {
  if (yieldingPanes.includes(paneId.value)) selectPane(id);
}

/** Keeps JSON for a pane in links and drafts; `undefined` removes it. */
export function setExtra(id: string, value: unknown): void {
  const others = Object.entries(extras.peek()).filter(([key]) => key !== id);
  extras.value = Object.fromEntries(value === undefined ? others : [...others, [id, value]]);
}
