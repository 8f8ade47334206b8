// The rows of the step list: a step, or a milestone as a whole.

import { useComputed } from '@preact/signals';
import type { VNode } from 'preact';
import type { Milestone, Step } from '../../sdk/browser.ts';
import { Icon } from '../components/Icon.tsx';
import { view } from '../session/modes.ts';
import { milestone, selectStep, stepIndex } from '../state/index.ts';
import { FaultMarks } from './Findings.tsx';
import { tableMarks } from './marks.ts';

export interface Item {
  step: Step;
  index: number;
}

export function choose({ id }: Step | Milestone): void {
  selectStep(id);
  view.value = 'result';
}

function TableChips({ tables }: { tables: string[] }): VNode {
  return (
    <>
      {tables.map((table) => (
        <span key={table} class="chip warning" title={`It changed the ${table}`}>
          {table}
        </span>
      ))}
    </>
  );
}

export function Row({ step, index }: Item): VNode {
  const selected = useComputed(() => !milestone.value && stepIndex.value === index).value;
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
        <FaultMarks first={index} />
        {step.origin === 'dxstep' && <span class="chip ours">dxstep</span>}
        <TableChips tables={marks} />
      </span>
    </div>
  );
}

interface MilestoneProps {
  whole: Milestone;
  steps: Step[];
  isOpen: boolean;
}

export function MilestoneRow({ whole, steps, isOpen }: MilestoneProps): VNode {
  const own = steps.slice(whole.first, whole.last + 1);
  const marks = new Set(own.flatMap(({ id }) => tableMarks.value.get(id) ?? []));
  const changed = own.filter((step) => step.changed).length;
  return (
    <div
      id={whole.id}
      role="option"
      aria-selected={milestone.value === whole}
      class="pass pass-milestone"
      data-milestone={whole.id}
      title={whole.description}
      onClick={() => choose(whole)}
    >
      <Icon name={isOpen ? 'down' : 'right'} />
      <span class="pass-name">{whole.title}</span>
      <span class="pass-counts muted">
        {changed}
        <span class="visually-hidden"> steps</span>
      </span>
      <span class="pass-marks">
        {own.some((step) => step.failed) && <span class="chip error">failed</span>}
        {!isOpen && <FaultMarks first={whole.first} last={whole.last} />}
        {!isOpen && <TableChips tables={[...marks]} />}
      </span>
    </div>
  );
}
