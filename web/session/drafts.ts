// Drafts: every workspace that the user has edited, each under a key of its own, so that tabs never collide.

import { stateFromJson, stateToJson, type LinkState } from '../../sdk/browser.ts';
import { isRecord, load, store, storedKeys } from './storage.ts';

export interface Draft {
  id: string;
  /** In milliseconds since 1970. */
  saved: number;
  state: LinkState;
}

export function newDraftId(): string {
  return `draft:${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
}

export function readDraft(id: string): Draft | undefined {
  const json = load(id);
  const state = stateFromJson(json);
  return state && isRecord(json) ? { id, saved: Number(json.saved), state } : undefined;
}

/** Returns whether there was room for it. */
export function writeDraft({ id, saved, state }: Draft): boolean {
  return store(id, { saved, ...stateToJson(state) });
}

export function deleteDraft(id: string): void {
  store(id, undefined);
}

/** The newest first. */
export function listDrafts(): Draft[] {
  return storedKeys('draft:')
    .flatMap((id) => readDraft(id) ?? [])
    .sort((a, b) => b.saved - a.saved);
}
