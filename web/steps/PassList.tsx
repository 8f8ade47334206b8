// The list of steps: grouped by stage, searchable, and without the unchanged or unused ones unless asked.

import { useComputed, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Stage, Step } from '../../sdk/browser.ts';
import { useInSight } from '../components/in-sight.ts';
import { view } from '../session/modes.ts';
import { progress } from '../session/runner.ts';
import { preference } from '../session/storage.ts';
import { run, selectStep, stepIndex } from '../state/index.ts';
import { isFolded, showUnused } from './kinds.ts';
import { tableMarks } from './marks.ts';

const stageTitles: Record<Stage, string> = {
  frontend: 'Front end',
  upgrade: 'Upgrade',
  optimizer: 'Optimizer',
  backend: 'DirectX back end',
};

// More rows than this take long to draw. The rest are reached by moving or searching.
const mostRows = 600;

const showUnchanged = preference('show-unchanged', false);

interface Item {
  step: Step;
  index: number;
}

function choose({ id }: Step): void {
  selectStep(id);
  view.value = 'result';
}

function Row({ step, index }: Item): VNode {
  const selected = useComputed(() => stepIndex.value === index).value;
  const marks = tableMarks.value.get(step.id) ?? [];
  return (
    <div
      id={`step-${index}`}
      role="option"
      aria-selected={selected}
      class={`pass ${step.changed || step.failed ? '' : 'muted'}`}
      data-pass={step.pass}
      title={step.id}
      onClick={() => choose(step)}
    >
      <span class={step.resource ? 'pass-dot is-resource' : 'pass-dot'}>
        {step.resource && <span class="visually-hidden">Resource pass </span>}
      </span>
      <span class="pass-name">
        {step.pass} {step.unit && <span class="muted">{step.unitName ?? step.unit}</span>}
      </span>
      {step.changed && (
        <span class="pass-counts">
          {step.added > 0 && <span class="ok">+{step.added}</span>}{' '}
          {step.removed > 0 && <span class="error">−{step.removed}</span>}
        </span>
      )}
      <span class="pass-marks">
        {step.failed && <span class="chip error">failed</span>}
        {step.origin === 'dxstep' && <span class="chip ours">dxstep</span>}
        {marks.map((table) => (
          <span key={table} class="chip warning" title={`This step changed the ${table}`}>
            {table}
          </span>
        ))}
      </span>
    </div>
  );
}

function byStage(items: Item[]): [Item, ...Item[]][] {
  const groups: [Item, ...Item[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group?.[0].step.stage === item.step.stage) group.push(item);
    else groups.push([item]);
  }
  return groups;
}

export function PassList(): VNode {
  const search = useSignal('');
  const steps = run.value?.trace.steps ?? progress.value ?? [];
  const selected = stepIndex.value;
  const wanted = search.value.trim().toLowerCase();
  const matching = steps
    .map((step, index) => ({ step, index }))
    .filter(({ step, index }) =>
      wanted
        ? `${step.id} ${step.unitName ?? ''}`.toLowerCase().includes(wanted)
        : index === selected ||
          (!isFolded(step) && (showUnchanged.value || step.changed || step.failed)),
    );
  const unused = new Set(steps.flatMap((step) => (step.unused ? [step.unit] : []))).size;
  const position = matching.findIndex(({ index }) => index === selected);
  const first = Math.max(0, Math.min(position - mostRows / 2, matching.length - mostRows));
  const items = matching.slice(first, first + mostRows);

  const list = useInSight('[aria-selected=true]', [
    selected,
    steps,
    wanted,
    showUnchanged.value,
    showUnused.value,
  ]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const inList = event.currentTarget instanceof HTMLDivElement;
    const current = steps[selected];
    if (inList && current && event.key === 'Enter') return choose(current);
    const next = matching.find(({ index }) => index > selected);
    const targets: Record<string, Item | undefined> = {
      ArrowDown: next,
      ArrowUp: matching.findLast(({ index }) => index < selected),
      ...(inList ? { Home: matching[0], End: matching.at(-1) } : { Enter: next ?? matching[0] }),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    const target = targets[event.key];
    if (target) selectStep(target.index);
  };

  return (
    <section class="card passes" aria-label="Passes">
      <div class="bar">
        <input
          id="pass-search"
          class="input grow"
          type="search"
          aria-label="Search passes"
          placeholder="Search passes"
          value={search}
          onInput={(event) => (search.value = event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {items.length === 0 ? (
        <p class="pass-list placeholder">{wanted && 'No pass matches.'}</p>
      ) : (
        <div
          ref={list}
          class="pass-list"
          role="listbox"
          aria-label="Steps"
          aria-activedescendant={position < 0 ? undefined : `step-${selected}`}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {byStage(items).map((group, at) => (
            <div key={at} role="group" aria-label={stageTitles[group[0].step.stage]}>
              <div class="pass-stage" aria-hidden="true">
                {stageTitles[group[0].step.stage]}
              </div>
              {group.map(({ step, index }) => (
                <Row key={index} step={step} index={index} />
              ))}
            </div>
          ))}
        </div>
      )}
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
