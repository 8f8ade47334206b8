// Keeps whatever the user types. The workspace is an entry of the browser's history, and once edited a draft too,
// written at every keystroke. Opening something begins a new entry, and so does any change that would lose a typed
// text. The old entry and its draft stay as they were, so no other part of the page has to take care.

import { effect, signal, untracked } from '@preact/signals';
import { keystrokes, opened, workspace, type Opened, type Workspace } from '../state/index.ts';
import {
  draftFromJson,
  draftToJson,
  isOwn,
  newDraftId,
  readDraft,
  writeDraft,
  type Draft,
} from './drafts.ts';
import { handOverReloads, type Place } from './handover.ts';
import { message } from './messages.ts';
import { embedded } from './modes.ts';
import { isRecord } from './storage.ts';
import { followTyped, textsOf } from './typed.ts';

// Browsers refuse to change the history as often as a key repeats.
const recordAfterMs = 300;

/** The browser refused to store the draft. */
export const unsaved = signal(false);

interface Entry extends Draft {
  origin: Opened;
  /** It holds the user's own work, and so is stored as a draft. */
  edited: boolean;
}

let entry: Entry | undefined;
/** The history has moved on, and the next workspace to be opened belongs to the entry that it is at. */
let arrival: { draft?: Draft; unsaved: boolean } | undefined;
/** Set while the history, or for a change of view the draft too, is behind. */
let timer: ReturnType<typeof setTimeout> | undefined;
/** Undoing and redoing a paste need not leave the same draft twice. */
const leftInDrafts = new Set<string>();

function saveDraft(): void {
  if (!entry?.edited || embedded) return;
  if (!isOwn(entry.id)) entry.id = newDraftId();
  unsaved.value = !writeDraft(entry);
}

/** What the history should hold. Once edited, the workspace is no longer what a link in the address holds. */
function place(hash = location.hash): Place | undefined {
  if (!entry || arrival) return undefined;
  const url = location.pathname + location.search + (entry.edited ? '' : hash);
  return { state: { ...draftToJson(entry), unsaved: unsaved.value }, url };
}

function record(method: 'pushState' | 'replaceState'): void {
  const { state, url } = place(method === 'pushState' ? '' : undefined) ?? {};
  try {
    if (state) history[method](state, '', url);
  } catch {
    // Browsers limit the size and rate of entries. The draft still has the work.
  }
}

export function save(): void {
  clearTimeout(timer);
  timer = undefined;
  saveDraft();
  record('replaceState');
}

function catchUp(): void {
  if (timer !== undefined) save();
}

function leaveEntry(saying?: string): void {
  catchUp();
  const warning =
    'The browser had no room for a draft of what you had before. Only this tab has it.';
  if (unsaved.value && !arrival) message.value = { kind: 'warning', text: warning, back: true };
  else message.value = saying ? { kind: 'info', text: saying, back: true } : undefined;
  unsaved.value = false;
}

function begin(state: Workspace, origin: Opened): void {
  leaveEntry();
  const { draft, unsaved: wasUnsaved = false } = arrival ?? {};
  const { id = newDraftId(), saved = Date.now(), typed = [] } = draft ?? {};
  const needsDraft = wasUnsaved || origin.draft;
  const edited = needsDraft || (isOwn(id) && readDraft(id) !== undefined);
  const method = arrival ? 'replaceState' : 'pushState';
  entry = { id, saved, state, typed, origin, edited };
  arrival = undefined;
  if (needsDraft) saveDraft();
  record(method);
}

/** Turning the pages of a lesson, or closing it, is no edit. */
function isEdited(state: Workspace, origin: Workspace): boolean {
  if (state.files !== origin.files || state.args !== origin.args) return true;
  return textsOf(state).length > textsOf(origin).length;
}

/** Leaves the entry as it is, and goes on in another. */
function branch(next: Entry): void {
  // A duplicated tab has typed texts, but no draft of its own yet.
  entry &&= { ...entry, edited: true };
  save();
  leaveEntry(`What you had typed is kept${embedded ? '' : ' as a draft, under Open'}.`);
  entry = { ...next, id: newDraftId() };
  saveDraft();
  record('pushState');
}

function change(last: Entry, state: Workspace, byTyping: boolean): void {
  const next = { ...last, state, saved: Math.max(Date.now(), last.saved + 1) };
  if ((['files', 'args', 'extras'] as const).some((key) => state[key] !== last.state[key])) {
    const { typed, lost } = followTyped(last.typed, [last.state, state], byTyping);
    const edited = byTyping || isEdited(state, last.origin);
    const isLoss = lost.some((text) => !byTyping || !leftInDrafts.has(text));
    for (const text of lost) leftInDrafts.add(text);
    if (isLoss) return branch({ ...next, typed, edited });
    entry = { ...next, typed, edited: edited || last.edited };
    saveDraft();
    // Back finds the draft through the history, and where there is no draft has only that.
    if (!last.edited || entry.id !== last.id || unsaved.value || embedded) record('replaceState');
  } else entry = next;
  clearTimeout(timer);
  timer = setTimeout(save, recordAfterMs);
}

/** Call this once the history has moved. Gives what its entry holds, or its draft if that is later. */
export function arrive(): Draft | undefined {
  const json: unknown = history.state;
  const copy = draftFromJson(json);
  arrival = { unsaved: isRecord(json) && json.unsaved === true };
  catchUp();
  const stored = copy && isOwn(copy.id) ? readDraft(copy.id) : undefined;
  return (arrival.draft = copy && stored && stored.saved > copy.saved ? stored : copy);
}

export function startKeeping(): void {
  let lastKeystrokes = keystrokes.peek();
  effect(() => {
    const [state, origin] = [workspace.value, opened.value];
    const byTyping = keystrokes.value !== lastKeystrokes;
    lastKeystrokes = keystrokes.value;
    if (!origin) return;
    untracked(() =>
      entry?.origin === origin ? change(entry, state, byTyping) : begin(state, origin),
    );
  });
  // The history of a page that is being left is not to be touched.
  addEventListener('pagehide', () => timer !== undefined && saveDraft());
  handOverReloads(place);
}
