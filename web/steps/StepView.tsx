// The selected step: its header, the notices of the run, and its diff.

import type { VNode } from 'preact';
import { Editor } from '../editor/Editor.tsx';
import { milestone, plain, run, step } from '../state/index.ts';
import { DownloadFailure } from './Download.tsx';
import { Preview } from './Preview.tsx';
import { RunNotices } from './RunNotices.tsx';
import { currentHighlights } from '../editor/highlights.ts';
import { against, focusedFunction, hasText, sides, sidesAreCurrent } from '../editor/sides.ts';
import { StepHeader } from './StepHeader.tsx';
import { Waiting } from './Waiting.tsx';

/** Says what the diff leaves out, and when it is not the usual one. */
function Scope(): VNode | null {
  const [name, outside] = [focusedFunction.value, sides.value?.outside];
  const changes = outside?.changed ? ', and some of them differ' : '';
  const parts = [
    against.value && `The old side is ${against.value.label}.`,
    outside && `Only @${name} is shown: ${outside.lines} other lines are hidden${changes}.`,
    name && !outside && `This step has no @${name}, so the whole module is shown.`,
  ].filter(Boolean);
  return parts.length > 0 ? <p class="step-scope-note">{parts.join(' ')}</p> : null;
}

/** Whether a click asked for lines that only the exact text has. */
function missesLitLines(): boolean {
  const { before, after } = sides.value ?? {};
  if (!after?.exactLines || !sidesAreCurrent.value) return false;
  return currentHighlights.value.some(
    ({ ir = [], irBefore = [], reveal }) =>
      reveal &&
      ir.length + irBefore.length > 0 &&
      !ir.some((line) => after.exactLines?.includes(line)) &&
      !irBefore.some((line) => before?.exactLines?.includes(line)),
  );
}

/** The plain form never hides that it leaves out something which matters. */
function PlainNote(): VNode | null {
  const { hidesChange, fallback } = sides.value ?? {};
  if (fallback) return <p class="step-scope-note">This is the exact text, because {fallback}.</p>;
  if (!hidesChange && !missesLitLines()) return null;
  return (
    <p class="step-scope-note">
      {hidesChange
        ? 'What changed is left out of the plain form.'
        : 'The lit lines are left out of the plain form.'}{' '}
      <button type="button" class="link" onClick={() => (plain.value = false)}>
        Show the exact IR
      </button>
    </p>
  );
}

/** Out of sight it keeps its editor, and leaves what concerns the whole run to the view that took its place. */
export function StepView({ inSight }: { inSight: boolean }): VNode {
  const [current, selected] = [run.value, step.value];
  const { printed, note } = (!milestone.value && selected) || {};
  return (
    <section class="card step" aria-label="Selected step">
      {current && selected && <StepHeader run={current} step={selected} />}
      {current && inSight && <DownloadFailure />}
      {current && inSight && <RunNotices run={current} />}
      {printed && (
        <pre class="code step-printed" tabIndex={0} role="group" aria-label="What the pass printed">
          {printed}
        </pre>
      )}
      {!hasText.value && inSight && (
        <div class="placeholder">{current ? <p>There is no IR to show.</p> : <Waiting />}</div>
      )}
      <div class="step-body" hidden={!hasText.value}>
        <Editor kind="diff" hidden={!hasText.value} />
        {inSight && <Preview />}
      </div>
      {note && (
        <p class="step-note" tabIndex={0}>
          {note}
        </p>
      )}
      {sides.value && <Scope />}
      <PlainNote />
    </section>
  );
}
