// The list of steps: by stage or by milestone, searchable, and without the unchanged or unused ones unless asked.

import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Milestone, Stage } from '../../sdk/browser.ts';
import { useInSight } from '../components/in-sight.ts';
import { progress } from '../session/runner.ts';
import { preference } from '../session/storage.ts';
import {
  byMilestone,
  faultsByStep,
  milestone,
  milestoneAt,
  milestones,
  run,
  selectStep,
  stepIndex,
} from '../state/index.ts';
import { isFolded, showUnused } from './kinds.ts';
import { choose, MilestoneRow, Row, type Item } from './Rows.tsx';
import { TextSearch } from './TextSearch.tsx';

const stageTitles: Record<Stage, string> = {
  frontend: 'Front end',
  upgrade: 'Upgrade',
  optimizer: 'Optimizer',
  backend: 'DirectX back end',
};

// More rows than this take long to draw. The rest are reached by moving or searching.
const mostRows = 600;

const showUnchanged = preference('show-unchanged', false);

function byStage(items: Item[]): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group?.[0].step.stage === item.step.stage) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

/** Leaving the milestones keeps the IR on show: that after the last step which changed it. */
function showMilestones(wanted: boolean): void {
  const whole = milestone.value;
  const steps = run.value?.trace.steps.slice(0, stepIndex.value + 1) ?? [];
  if (whole && !wanted) selectStep(steps.findLastIndex(({ changed, failed }) => changed || failed));
  byMilestone.value = wanted;
}

function Grouping(): VNode {
  return (
    <div class="pass-grouping" role="group" aria-label="What the list shows">
      {[true, false].map((wanted) => (
        <button
          key={wanted}
          type="button"
          class="button small quiet"
          aria-pressed={byMilestone.value === wanted}
          onClick={() => showMilestones(wanted)}
        >
          {wanted ? 'Milestones' : 'All passes'}
        </button>
      ))}
    </div>
  );
}

export function PassList(): VNode {
  const search = useSignal('');
  const steps = run.value?.trace.steps ?? progress.value ?? [];
  const selected = stepIndex.value;
  const wanted = search.value.trim().toLowerCase();
  const whole = milestone.value;
  // A search looks through all the steps. Otherwise only the selected step's milestone is open.
  const open = byMilestone.value && !wanted ? milestoneAt(selected) : undefined;
  const matching = steps
    .map((step, index) => ({ step, index }))
    .slice(open?.first, open && open.last + 1)
    .filter(({ step, index }) =>
      wanted
        ? `${step.id} ${step.unitName ?? ''}`.toLowerCase().includes(wanted)
        : (index === selected && !whole) ||
          faultsByStep.value.has(index) ||
          (!isFolded(step) && (showUnchanged.value || step.changed || step.failed)),
    );
  const unused = new Set(steps.flatMap((step) => (step.unused ? [step.unit] : []))).size;
  const position = whole ? -1 : matching.findIndex(({ index }) => index === selected);
  const first = Math.max(0, Math.min(position - mostRows / 2, matching.length - mostRows));
  const items = matching.slice(first, first + mostRows);

  const list = useInSight('[aria-selected=true]', [
    selected,
    whole,
    open,
    steps,
    wanted,
    showUnchanged.value,
    showUnused.value,
  ]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const inList = event.currentTarget instanceof HTMLDivElement;
    const current = whole ?? steps[selected];
    if (inList && current && event.key === 'Enter') return choose(current);
    // A milestone's row stands above its first step.
    const placeOf = ({ first }: Milestone): number => first - 0.5;
    const here = whole ? placeOf(whole) : selected;
    const rows = [
      ...matching.map(({ step, index }) => ({ id: step.id, at: index })),
      ...(open ? milestones.value : []).map((one) => ({ id: one.id, at: placeOf(one) })),
    ].sort((a, b) => a.at - b.at);
    const next = rows.find(({ at }) => at > here);
    const targets: Record<string, { id: string } | undefined> = {
      ArrowDown: next,
      ArrowUp: rows.findLast(({ at }) => at < here),
      ...(inList ? { Home: rows[0], End: rows.at(-1) } : { Enter: next ?? rows[0] }),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    const target = targets[event.key];
    if (target) selectStep(target.id);
  };
  const rowsOf = (group: Item[]): VNode[] =>
    group.map(({ step, index }) => <Row key={index} step={step} index={index} />);

  return (
    <section class="card passes" aria-label="Passes">
      <div class="bar">
        <input
          id="pass-search"
          class="input grow"
          type="search"
          aria-label="Search passes"
          placeholder="Search passes or IR"
          value={search}
          onInput={(event) => (search.value = event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {milestones.value.length > 1 && <Grouping />}
      {items.length === 0 && !open ? (
        <p class="pass-list placeholder">{wanted && 'No pass matches.'}</p>
      ) : (
        <div
          ref={list}
          class="pass-list"
          role="listbox"
          aria-label="Steps"
          aria-activedescendant={position < 0 ? open && whole?.id : `step-${selected}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {open
            ? milestones.value.map((one) => (
                <div key={one.id} class="pass-group" role="group" aria-label={one.title}>
                  <MilestoneRow whole={one} steps={steps} isOpen={one === open} />
                  {one === open && rowsOf(items)}
                </div>
              ))
            : byStage(items).map((group, at) => (
                <div key={at} role="group" aria-label={stageTitles[group[0].step.stage]}>
                  <div class="pass-stage" aria-hidden="true">
                    {stageTitles[group[0].step.stage]}
                  </div>
                  {rowsOf(group)}
                </div>
              ))}
        </div>
      )}
      {run.value && wanted && <TextSearch run={run.value} text={search.value.trim()} />}
      <div class="pass-foot muted">
        <label class="field">
          <input
            type="checkbox"
            checked={showUnchanged.value}
            onChange={(event) => (showUnchanged.value = event.currentTarget.checked)}
          />
          Show unchanged
        </label>
        <span>
          {items.length} of {steps.length}
        </span>
        {unused > 0 && (
          <label
            class="field"
            title="Steps on functions that no entry point and no exported function calls at that point"
          >
            <input
              type="checkbox"
              checked={showUnused.value}
              onChange={(event) => (showUnused.value = event.currentTarget.checked)}
            />
            Show {unused} unused {unused === 1 ? 'function' : 'functions'}
          </label>
        )}
        <span class="pass-key">
          <span class="pass-dot is-resource" /> resource pass
        </span>
      </div>
    </section>
  );
}
