// The panes of the chosen activity, with their tabs.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import type { Run } from '../../sdk/browser.ts';
import { Icon } from '../components/Icon.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { Notice } from '../components/Notice.tsx';
import type { Pane } from '../panes/pane.ts';
import { messageOf, run, selectPane, stepIndex, type PaneId } from '../state/index.ts';
import { DownloadFailure } from '../steps/Download.tsx';
import { RunNotices } from '../steps/RunNotices.tsx';
import { Waiting } from '../steps/Waiting.tsx';
import { activity, panesOf, shownPane } from './activity.ts';

/** These lie side by side, under one tab. */
const tables: PaneId[] = ['bindings', 'flags'];

/** These have a tab only while they are on show, and are under More otherwise. */
const purposes: Partial<Record<PaneId, string>> = {
  registers: 'Which registers are taken, and which are free',
  cbuffers: 'Where each member lies, and which rows are loaded',
  signatures: 'The inputs and outputs of each entry point',
  'root-signature': 'Its parameters, and the resources that they cover',
  ast: 'Clang’s syntax tree',
  preprocessed: 'The source after macros and includes',
};

/** The panes take the room of the pass list and the diff too. */
export const enlarged = signal(false);

function PaneBox({ pane, run, titled }: { pane: Pane; run: Run; titled: boolean }): VNode {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useEffect(() => {
    if (error) reset();
  }, [run, stepIndex.value]);
  return (
    <section class="pane" data-pane={pane.id} aria-label={pane.title} tabIndex={0}>
      <h2 class={titled ? 'pane-title' : 'visually-hidden'}>{pane.title}</h2>
      {error ? (
        <Notice kind="error">This pane failed: {messageOf(error)}</Notice>
      ) : (
        <pane.component run={run} />
      )}
    </section>
  );
}

function Tabs({ panes, shown }: { panes: Pane[]; shown: Pane[] }): VNode {
  const more = panes.filter(({ id }) => id in purposes);
  const tabs = panes.filter(
    (pane) => pane.id !== 'flags' && (shown.includes(pane) || !more.includes(pane)),
  );
  return (
    <div class="tabs" role="group" aria-label="Choice of pane">
      {tabs.map((pane) => (
        <button
          key={pane.id}
          type="button"
          class="tab"
          data-opens={pane.id === 'bindings' ? tables.join(' ') : pane.id}
          aria-current={shown.includes(pane)}
          onClick={() => selectPane(pane.id)}
        >
          {pane.title}
          {pane.id === 'bindings' && <span class="wide-only"> and flags</span>}
        </button>
      ))}
      {more.length > 0 && (
        <Menu
          label="More panes"
          class="tab"
          face={
            <>
              More <Icon name="down" />
            </>
          }
        >
          {more.map(({ id, title }) => (
            <div key={id} data-opens={id}>
              <MenuItem note={purposes[id]} onClick={() => selectPane(id)}>
                {title}
              </MenuItem>
            </div>
          ))}
        </Menu>
      )}
    </div>
  );
}

export function Inspector(): VNode {
  const [current, selected] = [run.value, shownPane.value];
  const panes = panesOf(activity.value);
  const together = selected !== undefined && tables.includes(selected.id);
  const shown = panes.filter((pane) => (together ? tables.includes(pane.id) : pane === selected));
  const alone = activity.value === 'result';

  // In a narrow window the panes lie under the diff, and their parent scrolls.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    const top = activity.value === 'debug' ? card.current?.offsetTop : 0;
    card.current?.parentElement?.scrollTo(0, top ?? 0);
  }, [activity.value]);

  return (
    <section ref={card} class="card inspector" aria-label="Panes">
      <div class="bar">
        <Tabs panes={panes} shown={shown} />
        {!alone && (
          <button
            type="button"
            class="button small quiet wide-only"
            aria-label="Enlarge the panes"
            title="Enlarge the panes"
            aria-pressed={enlarged.value}
            onClick={() => (enlarged.value = !enlarged.value)}
          >
            <Icon name="expand" />
          </button>
        )}
      </div>
      {alone && current && <DownloadFailure />}
      {alone && current && <RunNotices run={current} />}
      <div class="panes">
        {current &&
          shown.map((pane) => (
            <PaneBox key={pane.id} pane={pane} run={current} titled={together} />
          ))}
        {alone && !current && (
          <div class="placeholder">
            <Waiting />
          </div>
        )}
      </div>
    </section>
  );
}
