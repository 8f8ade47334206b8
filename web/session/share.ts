// The workspace as a link or a file for someone else.

import {
  digestOf,
  encodeLink,
  recordRun,
  type LinkState,
  type SourceFile,
} from '../../sdk/browser.ts';
import { milestone, request, step, workspace } from '../state/index.ts';
import { lastName } from './project/names.ts';
import { project, withProject } from './project/state.ts';
import { freshRun } from './runner.ts';

/** The tabs that the user added, and of a project the files that the run read. Until it has ended, those that it may. */
export function sharedFiles(): SourceFile[] {
  const read = freshRun()?.trace.files;
  const goes = ({ name }: SourceFile, at: number): boolean =>
    at === 0 || !read || read.includes(name) || !project.value?.files.has(name);
  return withProject(request.value).files.filter(goes);
}

export function sharedState(): LinkState {
  const extras = Object.entries(workspace.value.extras ?? {}).filter(([id]) => id !== 'project');
  const state = { ...workspace.value, files: sharedFiles(), extras: Object.fromEntries(extras) };
  const run = freshRun();
  if (!run) return state;
  return {
    ...state,
    step: (milestone.value ?? step.value)?.id,
    llvm: run.trace.llvm,
    digest: digestOf(run),
    recording: recordRun(run, state),
  };
}

/** `query` selects a mode, such as `?embed`. Rejects if the state is past the limit of a link. */
export function shareLink(query = ''): Promise<string> {
  return encodeLink(sharedState(), new URL(location.pathname + query, location.href).href);
}

/** The compiled file's name without its folder and extension, to name downloads by. */
export function baseName(): string {
  const name = workspace.value.files[0]?.name ?? '';
  return lastName(name).replace(/\.[^.]*$/, '') || 'shader';
}
