// The menus that take something away: a link, or a download.

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { encodeStateFile, lengthWarning, stateFileSuffix } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Answer } from '../components/Answer.tsx';
import { copyText } from '../components/copy.ts';
import { CopyButton } from '../components/CopyButton.tsx';
import { MenuItem } from '../components/Menu.tsx';
import { Notice } from '../components/Notice.tsx';
import { download } from '../components/download.ts';
import { baseName, sharedState, shareLink } from '../session/share.ts';
import { run, step, stepIndex, useQuery, type Workspace } from '../state/index.ts';

export function saveState(state: Workspace): void {
  download(baseName() + stateFileSuffix, encodeStateFile(state));
}

async function copyLink(): Promise<{ link: string; copied: boolean }> {
  const pending = shareLink();
  const [link, copied] = await Promise.all([pending, copyText(pending)]);
  return { link, copied };
}

async function embedCode(): Promise<string> {
  const frame = document.createElement('iframe');
  const src = await shareLink('?embed');
  frame.setAttribute('allow', 'clipboard-write');
  return Object.assign(frame, { src, title: 'dxstep', width: '100%', height: '640' }).outerHTML;
}

/** Copies the link as soon as it is opened. */
export function Share(): VNode {
  // Not in an effect, which runs after the click is over.
  const copying = useMemo(copyLink, []);
  const shared = useQuery(() => copying, []);
  return (
    <div class="menu-body stack">
      <Answer query={shared}>
        {({ link, copied }) => (
          <>
            <p role="status">
              <strong>{copied ? 'Link copied.' : 'Copy this link.'}</strong> It holds the files,
              options, step and pane. Nothing is uploaded.
            </p>
            <input
              class="input mono"
              aria-label="Link"
              readOnly
              value={link}
              onFocus={(event) => event.currentTarget.select()}
            />
            {lengthWarning(link) && (
              <Notice kind="warning">{lengthWarning(link)} A file opens the same state.</Notice>
            )}
          </>
        )}
      </Answer>
      <div class="row">
        <Action onClick={() => saveState(sharedState())}>Save as a file</Action>
        <CopyButton class="button small" text={embedCode}>
          Copy embed code
        </CopyButton>
      </div>
    </div>
  );
}

export function DownloadList(): VNode {
  const [current, name] = [run.value, baseName()];
  const item = (title: string, file: string, content?: string | Uint8Array): VNode => (
    <MenuItem note={file} disabled={!content?.length} onClick={() => download(file, content ?? '')}>
      {title}
    </MenuItem>
  );
  return (
    <>
      {item(
        'IR at this step',
        `${name}.${step.value?.pass ?? 'input'}.ll`,
        current?.ir(stepIndex.value),
      )}
      {item('IR after the last step', `${name}.final.ll`, current?.trace.output)}
      {item('DXContainer', `${name}.dxil`, current?.container)}
      {current?.listing && item('Listing', `${name}.txt`, current.listing)}
      {item('Trace', `${name}.trace.json`, current && JSON.stringify(current.trace, null, 2))}
    </>
  );
}
