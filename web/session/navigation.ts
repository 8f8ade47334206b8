// Ties the workspace to the browser's history. Each opened workspace is an entry, which holds its latest state
// and names its draft. So a reload, Back and Forward all restore it, and opening something else destroys nothing.

import { batch, effect, signal, untracked } from '@preact/signals';
import { decodeLink, LinkError, stateFromJson, stateToJson } from '../../sdk/browser.ts';
import {
  messageOf,
  opened,
  openWorkspace,
  request,
  workspace,
  type Workspace,
} from '../state/index.ts';
import { isRecord } from './storage.ts';
import { listDrafts, newDraftId, readDraft, writeDraft, type Draft } from './drafts.ts';
import { examples, exampleWorkspace } from './examples.ts';
import { fingerprint, troubleWith } from './guard.ts';
import { message } from './messages.ts';
import { embedded } from './modes.ts';
import { held } from './runner.ts';

const saveAfterMs = 300;

/** The browser refused to store the draft. */
export const unsaved = signal(false);

interface Entry extends Draft {
  /** The workspace as it was opened. */
  origin: Workspace;
  /** It holds the user's own work, and so is stored as a draft. */
  edited: boolean;
}

let entry: Entry | undefined;
/** How the next opened workspace enters the history. */
let arrival: { replace: boolean; draft?: Draft } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function saveDraft(): void {
  if (timer === undefined || !entry) return;
  clearTimeout(timer);
  timer = undefined;
  // A duplicated tab starts with the same draft: the second to write takes a new one.
  if ((readDraft(entry.id)?.saved ?? 0) > entry.saved) entry.id = newDraftId();
  entry.saved = Date.now();
  if (entry.edited && !embedded) unsaved.value = !writeDraft(entry);
}

function record(method: 'pushState' | 'replaceState'): void {
  if (!entry) return;
  const { id, saved, state, edited } = entry;
  // Once edited, the workspace is no longer what the link in the address bar holds.
  const hash = method === 'replaceState' && !edited ? location.hash : '';
  try {
    history[method](
      { id, saved, ...stateToJson(state) },
      '',
      location.pathname + location.search + hash,
    );
  } catch {
    // Browsers limit the size and rate of entries. The draft still has the work.
  }
}

function save(): void {
  if (timer === undefined) return;
  saveDraft();
  record('replaceState');
}

function track(state: Workspace, origin: Workspace): void {
  if (entry?.origin === origin) {
    entry.state = state;
    entry.edited ||= state.files !== origin.files || state.args !== origin.args;
    clearTimeout(timer);
    timer = setTimeout(save, saveAfterMs);
    return;
  }
  save();
  const { id = newDraftId(), saved = Date.now() } = arrival?.draft ?? {};
  entry = { id, saved, state, origin, edited: readDraft(id) !== undefined };
  record(arrival?.replace ? 'replaceState' : 'pushState');
  arrival = undefined;
  message.value = undefined;
  unsaved.value = false;
}

/** Opens without running if the input hung the page before or, unless it was asked for anew, crashed. */
function openCarefully(state: Workspace, anew: boolean): void {
  const trouble = troubleWith(fingerprint(state));
  batch(() => {
    openWorkspace(state);
    if (trouble === 'unfinished' || (trouble && !anew)) {
      held.value = { request: request.peek(), why: trouble };
    }
  });
}

/** Editing it makes a new draft, so this one stays as it is. */
export function openDraft(draft: Draft): void {
  openCarefully(draft.state, false);
}

function openDefault(): void {
  const [draft] = embedded ? [] : listDrafts();
  if (draft) openDraft(draft);
  else if (examples[0]) openCarefully(exampleWorkspace(examples[0]), false);
}

/** Opens a link or a state file, or as much of it as is left. `otherwise` is called if nothing is. */
export async function openSent(
  read: () => Workspace | Promise<Workspace>,
  { anew = true, otherwise }: { anew?: boolean; otherwise?: () => void } = {},
): Promise<void> {
  try {
    openCarefully(await read(), anew);
  } catch (error) {
    const recovered = error instanceof LinkError ? error.recovered : undefined;
    if (recovered) openCarefully({ ...recovered, digest: undefined }, anew);
    else otherwise?.();
    const rest = recovered
      ? 'This is what could be recovered; it may be incomplete or wrong.'
      : 'Nothing of it was opened.';
    message.value = { kind: recovered ? 'warning' : 'error', text: `${messageOf(error)} ${rest}` };
  }
}

/** The entry's own copy, or its draft if that was saved later, as it is when the page closes. */
function remembered(): Draft | undefined {
  const json: unknown = history.state;
  const state = stateFromJson(json);
  if (!state || !isRecord(json)) return undefined;
  const own = { id: String(json.id), saved: Number(json.saved), state };
  const draft = readDraft(own.id);
  return draft && draft.saved > own.saved ? draft : own;
}

async function openLocation(): Promise<void> {
  // The history has already moved on, so only the draft can be written.
  saveDraft();
  const draft = remembered();
  const linked = /^#v\d/.test(location.hash) && !(draft && readDraft(draft.id));
  arrival = { replace: true, draft };
  if (!linked && draft) return openCarefully(draft.state, false);
  if (!linked) return openDefault();
  const read = async (): Promise<Workspace> => {
    const sent = await decodeLink(location.hash);
    return draft ? { ...sent, ...draft.state } : sent;
  };
  await openSent(read, { anew: !draft, otherwise: openDefault });
}

export async function startNavigation(): Promise<void> {
  effect(() => {
    const [state, origin] = [workspace.value, opened.value];
    if (origin) untracked(() => track(state, origin));
  });
  addEventListener('popstate', () => void openLocation());
  addEventListener('pagehide', saveDraft);
  document.addEventListener('visibilitychange', saveDraft);
  await openLocation();
}
