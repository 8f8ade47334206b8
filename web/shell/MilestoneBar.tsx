// Where a presentation has got to: the milestones in a row, in place of the pass list.

import type { VNode } from 'preact';
import { milestoneAt, milestones, selectMilestone, stepIndex } from '../state/index.ts';

export function MilestoneBar(): VNode {
  const current = milestoneAt(stepIndex.value);
  return (
    <nav class="milestone-bar wide-only" aria-label="Progress">
      {milestones.value.map((milestone) => (
        <button
          key={milestone.id}
          type="button"
          aria-current={milestone === current}
          onClick={() => selectMilestone(milestone)}
        >
          {milestone.title}
        </button>
      ))}
    </nav>
  );
}
