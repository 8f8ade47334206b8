// The workspace as a link or a file for someone else.

import { digestOf, encodeLink, type LinkState } from '../../sdk/browser.ts';
import { step, workspace } from '../state/index.ts';
import { freshRun } from './runner.ts';

export function sharedState(): LinkState {
  const run = freshRun();
  if (!run) return workspace.value;
  return { ...workspace.value, step: step.value?.id, llvm: run.trace.llvm, digest: digestOf(run) };
}

/** `query` selects a mode, such as `?embed`. Rejects if the state is past the limit of a link. */
export function shareLink(query = ''): Promise<string> {
  return encodeLink(sharedState(), new URL(location.pathname + query, location.href).href);
}

/** The compiled file's name without its folder and extension, to name downloads by. */
export function baseName(): string {
  const name = workspace.value.files[0]?.name ?? '';
  return name.replace(/^.*[/\\]/, '').replace(/\.[^.]*$/, '') || 'shader';
}
