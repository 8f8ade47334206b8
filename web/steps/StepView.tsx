// The selected step: its header, the notices of the run, and its diff.

import type { VNode } from 'preact';
import { Editor } from '../editor/Editor.tsx';
import { run, step } from '../state/index.ts';
import { DownloadFailure } from './Download.tsx';
import { RunNotices } from './RunNotices.tsx';
import { against, focusedFunction, sides } from '../editor/sides.ts';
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

/** Out of sight it keeps its editor, and leaves what concerns the whole run to the view that took its place. */
export function StepView({ inSight }: { inSight: boolean }): VNode {
  const [current, selected] = [run.value, step.value];
  return (
    <section class="card step" aria-label="Selected step">
      {current && selected && <StepHeader run={current} step={selected} />}
      {current && inSight && <DownloadFailure />}
      {current && inSight && <RunNotices run={current} />}
      {selected?.printed && (
        <pre class="code step-printed" tabIndex={0} role="group" aria-label="What the pass printed">
          {selected.printed}
        </pre>
      )}
      {!sides.value && inSight && (
        <div class="placeholder">{current ? <p>There is no IR to show.</p> : <Waiting />}</div>
      )}
      <Editor kind="diff" hidden={!sides.value} />
      {selected?.note && (
        <p class="step-note" tabIndex={0}>
          {selected.note}
        </p>
      )}
      {sides.value && <Scope />}
    </section>
  );
}
