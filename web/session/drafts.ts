// Drafts: every workspace that the user has edited. Only the tab that began a draft ever writes to it.

import { stateFromJson, stateToJson, type LinkState } from '../../sdk/browser.ts';
import { isRecord, load, store, storedKeys } from './storage.ts';
import { textsOf } from './typed.ts';

export interface Draft {
  id: string;
  /** In milliseconds since 1970. */
  saved: number;
  state: LinkState;
  /** The texts of the state that the user typed. */
  typed: string[];
}

const own = new Set<string>();

// A duplicated tab gets a copy of sessionStorage, so the list is there only between two pages of one tab.
function takeOwnDrafts(): void {
  for (const id of [load('own', 'sessionStorage') ?? []].flat()) own.add(id as string);
  store('own', undefined, 'sessionStorage');
}
takeOwnDrafts();
addEventListener('pageshow', takeOwnDrafts);
addEventListener('pagehide', () => store('own', [...own], 'sessionStorage'));

export function isOwn(id: string): boolean {
  return own.has(id);
}

export function newDraftId(): string {
  const id = `draft:${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  own.add(id);
  return id;
}

export function draftToJson({ id, saved, state, typed }: Draft): object {
  const texts = textsOf(state);
  return { id, saved, typed: typed.map((text) => texts.indexOf(text)), ...stateToJson(state) };
}

/** Where the draft does not say which texts were typed, all may have been. */
export function draftFromJson(json: unknown, id?: string): Draft | undefined {
  const state = stateFromJson(json);
  if (!state || !isRecord(json)) return undefined;
  const isTyped = (_: string, at: number): boolean =>
    !Array.isArray(json.typed) || json.typed.includes(at);
  const typed = textsOf(state).filter(isTyped);
  return { id: id ?? String(json.id), saved: Number(json.saved), state, typed };
}

export function readDraft(id: string): Draft | undefined {
  return draftFromJson(load(id), id);
}

/** Returns whether there was room for it. */
export function writeDraft(draft: Draft): boolean {
  return store(draft.id, draftToJson(draft));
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

const lineSets = new WeakMap<Draft, Set<string>>();

function linesOf(draft: Draft): Set<string> {
  const texts = (): string[] => textsOf(draft.state).slice(1);
  const lines =
    lineSets.get(draft) ?? new Set(texts().flatMap((text) => text.match(/\S.*/g) ?? []));
  lineSets.set(draft, lines);
  return lines;
}

/** The first of a draft's lines that the fewest drafts of its name have, to tell it from them. */
export function telltaleLine(draft: Draft, all: Draft[]): string {
  const namesakes = all.filter(({ state }) => state.files[0]?.name === draft.state.files[0]?.name);
  let best = { line: '', shared: Infinity };
  for (const line of linesOf(draft)) {
    const shared = namesakes.filter((other) => linesOf(other).has(line)).length;
    if (shared < best.shared) best = { line, shared };
  }
  return best.line;
}
