// The panes under the diff, in their groups.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import type { Run } from '../../sdk/browser.ts';
import { Icon } from '../components/Icon.tsx';
import { Notice } from '../components/Notice.tsx';
import type { Pane, PaneGroup } from '../panes/pane.ts';
import { messageOf, paneId, run, selectPane, stepIndex } from '../state/index.ts';

const groupTitles: Record<PaneGroup, string> = {
  overview: 'Bindings and flags',
  resources: 'Resources',
  output: 'Output',
  frontend: 'Front end',
  tools: 'Tools',
};

const allPanes = Object.values(
  import.meta.glob<Pane | Pane[]>('../panes/*/index.tsx', { eager: true, import: 'default' }),
)
  .flat()
  .sort((a, b) => a.order - b.order);

/** The panes take the room of the pass list and the diff too. */
export const enlarged = signal(false);

const lastInGroup = new Map<PaneGroup, Pane>();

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

export function Inspector(): VNode {
  const current = run.value;
  const panes = allPanes.filter((pane) => current && (pane.available?.(current) ?? true));
  const groups = (Object.keys(groupTitles) as PaneGroup[])
    .map((group) => ({ group, members: panes.filter((pane) => pane.group === group) }))
    .filter(({ members }) => members.length > 0);
  const chosen = panes.find(({ id }) => id === paneId.value);
  const leading = chosen ? undefined : panes.find(({ leads }) => leads);
  const selected = chosen ?? leading ?? groups[0]?.members[0];
  const siblings = panes.filter(({ group }) => group === selected?.group);
  const together = selected?.group === 'overview';
  if (selected) lastInGroup.set(selected.group, selected);

  // In a narrow window the panes lie under the diff, and their parent scrolls.
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (leading) card.current?.parentElement?.scrollTo(0, card.current.offsetTop);
  }, [leading]);

  const openGroup = (group: PaneGroup, members: Pane[]): void => {
    const pane = members.find((member) => member === lastInGroup.get(group)) ?? members[0];
    if (pane) selectPane(pane.id);
  };

  return (
    <section ref={card} class="card inspector" aria-label="Panes">
      <div class="bar">
        <div class="tabs" role="group" aria-label="Groups of panes">
          {groups.map(({ group, members }) => (
            <button
              key={group}
              type="button"
              class="tab"
              data-panes={members.map(({ id }) => id).join(' ')}
              aria-current={group === selected?.group}
              onClick={() => openGroup(group, members)}
            >
              {groupTitles[group]}
            </button>
          ))}
        </div>
        <div class="pills">
          {!together &&
            siblings.map(({ id, title }) => (
              <button
                key={id}
                type="button"
                class="button small quiet"
                data-opens={id}
                aria-pressed={id === selected?.id}
                onClick={() => selectPane(id)}
              >
                {title}
              </button>
            ))}
        </div>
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
      </div>
      <div class="panes">
        {current &&
          siblings
            .filter((pane) => together || pane === selected)
            .map((pane) => <PaneBox key={pane.id} pane={pane} run={current} titled={together} />)}
      </div>
    </section>
  );
}
