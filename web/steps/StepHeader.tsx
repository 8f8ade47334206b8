// The selected step's name and description, and the controls of its diff, in two lines.

import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { isBuiltInRun, type Milestone, type Run, type Step } from '../../sdk/browser.ts';
import { Brief } from '../components/Brief.tsx';
import { Icon, type IconName } from '../components/Icon.tsx';
import { addFile } from '../session/files.ts';
import { view } from '../session/modes.ts';
import { withOption, withSkipped } from '../session/options.ts';
import { goToSource } from '../session/target.ts';
import { args, milestone, milestones, setOptions, stepIndex } from '../state/index.ts';
import { DiffControls } from './DiffControls.tsx';
import { canTurnOff } from './kinds.ts';
import { destination, go, labelOf, moves } from './moves.ts';

interface Props {
  run: Run;
  step: Step;
}

const moveIcons: Record<string, IconName> = { p: 'first', k: 'left', j: 'right', n: 'last' };

/** A failed step has no IR of its own to go on from, so the edit goes before it. */
function editAndContinue({ run, step }: Props): void {
  const index = stepIndex.value - (step.failed ? 1 : 0);
  const after = run.trace.steps[index];
  if (!after) return;
  batch(() => {
    const file = addFile(`after-${after.pass.replace(/[^\w-]+/g, '_')}.ll`, run.ir(index));
    setOptions(withOption(withOption(args.value, '--continue', file), '--after', after.id));
    goToSource({ file, line: 1 });
  });
}

function StepActions({ run, step }: Props): VNode | null {
  if (!isBuiltInRun(run.trace)) return null;
  const edit = run.trace.steps.findIndex(({ pass }) => pass === 'dxstep-edit');
  return (
    <div class="step-actions step-edits">
      {edit < 0 && stepIndex.value >= (step.failed ? 1 : 0) && (
        <button
          type="button"
          class="button small quiet"
          aria-label="Edit and continue"
          title="Edit and continue: take this IR into the editor, and run the remaining passes on it"
          onClick={() => editAndContinue({ run, step })}
        >
          <Icon name="edit" /> <span>Edit and continue</span>
        </button>
      )}
      {!milestone.value && canTurnOff(step) && stepIndex.value !== edit && (
        <button
          type="button"
          class="button small quiet"
          aria-label="Turn off"
          title={`Turn off: run without ${step.pass}`}
          onClick={() => setOptions(withSkipped(args.value, step.pass, true))}
        >
          <Icon name="off" /> <span>Turn off</span>
        </button>
      )}
    </div>
  );
}

function StepTitle({ step }: { step: Step }): VNode {
  return (
    <>
      <h2 class="step-title" title={step.pass} aria-live="polite">
        {step.pass}
      </h2>
      {step.unit && (
        <span class="muted step-unit" title={step.unit}>
          on {step.loop && `loop ${step.loop} in `}
          {step.unitName ?? step.unit}
        </span>
      )}
      {step.origin === 'dxstep' && <span class="chip ours">dxstep’s own</span>}
      {step.failed && <span class="chip error">failed</span>}
      {step.unused && (
        <span class="chip" title="No entry point and no exported function calls this function now">
          unused function
        </span>
      )}
      {!step.failed && !step.changed && <span class="chip">changed nothing</span>}
    </>
  );
}

function MilestoneTitle({ run, milestone }: { run: Run; milestone: Milestone }): VNode {
  const steps = run.trace.steps.slice(milestone.first, milestone.last + 1);
  const changed = steps.filter((step) => step.changed).length;
  const failed = steps.find((step) => step.failed);
  return (
    <>
      <h2 class="step-title" aria-live="polite">
        {milestone.title}
      </h2>
      <span class="muted step-unit">
        {changed} {changed === 1 ? 'step' : 'steps'}
      </span>
      {failed && <span class="chip error">{failed.pass} failed</span>}
    </>
  );
}

export function StepHeader({ run, step }: Props): VNode {
  const whole = milestone.value;
  return (
    <div class="step-header">
      <div class="step-line">
        <button
          type="button"
          class="button small narrow-only"
          aria-label="Passes"
          title="The list of passes"
          onClick={() => (view.value = 'passes')}
        >
          <Icon name="list" />
        </button>
        {whole ? <MilestoneTitle run={run} milestone={whole} /> : <StepTitle step={step} />}
        <StepActions run={run} step={step} />
        <div class="step-moves">
          <span class="muted">
            {whole
              ? `${milestones.value.indexOf(whole) + 1} / ${milestones.value.length}`
              : `${stepIndex.value + 1} / ${run.trace.steps.length}`}
          </span>
          {moves.map((move) => (
            <button
              key={move.key}
              type="button"
              class="button small"
              aria-label={labelOf(move)}
              aria-keyshortcuts={move.key}
              title={`${labelOf(move)} (${move.key})`}
              aria-disabled={destination(move) === undefined}
              onClick={() => go(move)}
            >
              <Icon name={moveIcons[move.key] ?? 'right'} />
            </button>
          ))}
        </div>
      </div>
      <div class="step-line">
        <Brief class="muted">{(whole ?? step).description}</Brief>
        <DiffControls />
      </div>
    </div>
  );
}
