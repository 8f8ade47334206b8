// The selected step's name and description, and the controls of its diff.

import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import type { Run, Step } from '../../sdk/browser.ts';
import { Icon, type IconName } from '../components/Icon.tsx';
import { addFile } from '../session/files.ts';
import { withOption, withSkipped } from '../session/options.ts';
import { goToSource } from '../session/target.ts';
import { args, setOptions, stepIndex } from '../state/index.ts';
import { canTurnOff } from './kinds.ts';
import { destination, go, moves } from './moves.ts';
import { focusedFunction, folded, functionNames, sideBySide } from '../editor/sides.ts';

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
  const language = run.trace.options?.language;
  if (language === 'log' || language === 'container') return null;
  const edit = run.trace.steps.findIndex(({ pass }) => pass === 'dxstep-edit');
  return (
    <div class="row step-actions">
      {edit < 0 && stepIndex.value >= (step.failed ? 1 : 0) && (
        <button
          type="button"
          class="button small quiet"
          title="Take this IR into the editor, and run the remaining passes on it"
          onClick={() => editAndContinue({ run, step })}
        >
          <Icon name="edit" /> Edit and continue
        </button>
      )}
      {canTurnOff(step) && stepIndex.value !== edit && (
        <button
          type="button"
          class="button small quiet"
          title={`Run without ${step.pass}`}
          onClick={() => setOptions(withSkipped(args.value, step.pass, true))}
        >
          <Icon name="off" /> Turn off
        </button>
      )}
    </div>
  );
}

function DiffControls(): VNode {
  const names = new Set([...functionNames.value, focusedFunction.value].filter(Boolean));
  return (
    <div class="row step-actions">
      <select
        class="input step-scope"
        aria-label="Part of the module to show"
        value={focusedFunction.value}
        onChange={(event) => (focusedFunction.value = event.currentTarget.value)}
      >
        <option value="">Whole module</option>
        {[...names].map((name) => (
          <option key={name} value={name}>
            @{name}
          </option>
        ))}
      </select>
      {[
        { label: 'Side by side', icon: 'columns' as const, setting: sideBySide },
        { label: 'Fold unchanged lines', icon: 'fold' as const, setting: folded },
      ].map(({ label, icon, setting }) => (
        <button
          key={label}
          type="button"
          class="button small quiet"
          aria-label={label}
          title={label}
          aria-pressed={setting.value}
          onClick={() => (setting.value = !setting.value)}
        >
          <Icon name={icon} />
        </button>
      ))}
    </div>
  );
}

export function StepHeader({ run, step }: Props): VNode {
  return (
    <div class="step-header">
      <div class="row">
        <h2 class="step-title" aria-live="polite">
          {step.pass}
        </h2>
        {step.unit && (
          <span class="muted step-unit" title={step.unit}>
            on {step.loop && `loop ${step.loop} in `}
            {step.unitName ?? step.unit}
          </span>
        )}
        {step.origin === 'dxstep' && <span class="chip ours">dxstep’s own step</span>}
        {step.failed && <span class="chip error">failed</span>}
        {step.unused && (
          <span
            class="chip"
            title="No entry point and no exported function calls this function now"
          >
            unused function
          </span>
        )}
        {!step.failed && !step.changed && <span class="chip">changed nothing</span>}
        <div class="step-moves">
          <span class="muted">
            {stepIndex.value + 1} / {run.trace.steps.length}
          </span>
          {moves.map((move) => (
            <button
              key={move.key}
              type="button"
              class="button small"
              aria-label={move.label}
              aria-keyshortcuts={move.key}
              title={`${move.label} (${move.key})`}
              aria-disabled={destination(move) === undefined}
              onClick={() => go(move)}
            >
              <Icon name={moveIcons[move.key] ?? 'right'} />
            </button>
          ))}
        </div>
      </div>
      {step.description && <p class="muted">{step.description}</p>}
      {step.note && <p class="step-note">{step.note}</p>}
      <div class="row step-tools">
        <DiffControls />
        <StepActions run={run} step={step} />
      </div>
    </div>
  );
}
