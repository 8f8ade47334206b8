// The frame of every pane that shows one of the selected step's tables.

import type { ComponentChildren, VNode } from 'preact';
import type { Tables } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { stepTables } from '../../state/index.ts';

interface Props {
  /** `before` is the same as `after` where there is nothing to compare with. */
  children: (after: Tables, before: Tables) => ComponentChildren;
}

export function StepTables({ children }: Props): VNode {
  const show = (after: Tables, before = after): VNode => (
    <div class="stack">
      {after.tablesNote && <Notice kind="warning">Incomplete: {after.tablesNote}</Notice>}
      {children(after, (after.tablesNote ?? before.tablesNote) ? after : before)}
    </div>
  );
  return (
    <Answer query={stepTables.value}>{(both) => both && show(both.after, both.before)}</Answer>
  );
}
