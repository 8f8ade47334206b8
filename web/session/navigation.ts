// Opens what the address, the history, a link or a draft holds.

import { batch } from '@preact/signals';
import { decodeLink, LinkError } from '../../sdk/browser.ts';
import { messageOf, openWorkspace, request, type Workspace } from '../state/index.ts';
import { chooseFor } from './compilers.ts';
import { listDrafts, readDraft, type Draft } from './drafts.ts';
import { examples, exampleWorkspace } from './examples.ts';
import { fingerprint, troubleWith } from './guard.ts';
import { arrive, startKeeping } from './keeping.ts';
import { message } from './messages.ts';
import { embedded } from './modes.ts';
import { held } from './runner.ts';

/** Opens without running if the input hung the page before or, unless it was asked for anew, crashed. */
function openCarefully(state: Workspace, anew: boolean): void {
  const trouble = troubleWith(fingerprint(state));
  batch(() => {
    chooseFor(state);
    openWorkspace(state);
    if (trouble === 'unfinished' || (trouble && !anew)) {
      held.value = { request: request.peek(), why: trouble };
    }
  });
}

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

let arrivals = 0;

async function openLocation(): Promise<void> {
  const [draft, turn] = [arrive(), ++arrivals];
  const linked = /^#v\d/.test(location.hash) && !(draft && readDraft(draft.id));
  if (!linked) return draft ? openDraft(draft) : openDefault();
  const decoding = decodeLink(location.hash);
  await Promise.allSettled([decoding]);
  // The history may have moved again meanwhile.
  if (turn !== arrivals) return;
  const read = async (): Promise<Workspace> => {
    const sent = await decoding;
    return draft ? { ...draft.state, llvm: sent.llvm, digest: sent.digest } : sent;
  };
  await openSent(read, { anew: !draft, otherwise: openDefault });
}

export async function startNavigation(): Promise<void> {
  startKeeping();
  addEventListener('popstate', () => void openLocation());
  await openLocation();
}
