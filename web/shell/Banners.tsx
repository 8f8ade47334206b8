// Messages about the page as a whole: a damaged link, another result than the sender's, a new release.

import { computed, signal } from '@preact/signals';
import type { VNode } from 'preact';
import { senderWarning } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { message } from '../session/messages.ts';
import { unsaved } from '../session/keeping.ts';
import { update } from '../session/offline.ts';
import { freshRun } from '../session/runner.ts';
import { args, files, opened, workspace, type Workspace } from '../state/index.ts';
import { saveState } from './SaveMenus.tsx';

const dismissed = signal<Workspace | undefined>(undefined);

const difference = computed(() => {
  const [sent, run] = [opened.value, freshRun()];
  if (!sent || !run || sent === dismissed.value) return undefined;
  return sent.files === files.value && sent.args === args.value
    ? senderWarning(sent, run)
    : undefined;
});

export function Banners(): VNode {
  const said = message.value;
  const dismiss = (action: () => void): VNode => <Action onClick={action}>Dismiss</Action>;
  return (
    <div class="banners">
      {said && (
        <Notice
          kind={said.kind}
          actions={
            <>
              {said.back && <Action onClick={() => history.back()}>Go back to it</Action>}
              {dismiss(() => (message.value = undefined))}
            </>
          }
        >
          {said.text}
        </Notice>
      )}
      {difference.value && (
        <Notice kind="warning" actions={dismiss(() => (dismissed.value = opened.value))}>
          {difference.value}
        </Notice>
      )}
      {unsaved.value && (
        <Notice
          kind="warning"
          actions={<Action onClick={() => saveState(workspace.value)}>Save as a file</Action>}
        >
          The browser has no room for this draft, or does not allow it, so closing the tab would
          lose it. Save it as a file, or delete old drafts under Open.
        </Notice>
      )}
      {update.value && (
        <Notice actions={<Action onClick={update.value}>Reload</Action>}>
          A new release of dxstep is ready. Your drafts are kept.
        </Notice>
      )}
    </div>
  );
}
