// Names the pass that removes a row of a table, and leads to its step.

import type { VNode } from 'preact';
import { selectStep, type RemovedRow } from '../../state/index.ts';

/** Starts with a small letter, and has no full stop. */
export function RemovedBy({ row: { step, pass } }: { row: RemovedRow }): VNode {
  if (step === undefined) return <>removed by a later pass</>;
  return (
    <>
      removed later by{' '}
      <button type="button" class="link" onClick={() => selectStep(step)}>
        {pass}
      </button>
    </>
  );
}

/** Goes under a name in a table. */
export function RemovalNote({ row }: { row: RemovedRow }): VNode {
  return (
    <div class="bindings-removal muted">
      <RemovedBy row={row} />
    </div>
  );
}
