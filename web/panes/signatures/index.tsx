// The inputs and outputs of each entry point, and the registers that they are packed into.

import type { VNode } from 'preact';
import { signaturesOf, type Run, type Signatures } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { SignatureTables } from './Tables.tsx';

function Entries({ entries, dummyAccesses }: Signatures): VNode {
  if (dummyAccesses > 0) {
    return (
      <Notice kind="warning">
        <strong>LLVM drops this shader's semantics.</strong> Every <code>llvm.dx.load.input</code>{' '}
        and <code>llvm.dx.store.output</code> call has the same dummy operands, and{' '}
        <code>dxil-op-lower</code> refuses them. The real signatures appear in a whole run with
        dxstep's extensions.
      </Notice>
    );
  }
  if (entries.length === 0)
    return <p class="empty">No signatures. The stages that draw have them.</p>;
  return (
    <div class="stack">
      {entries.map((entry) => (
        <div key={entry.name} class="stack">
          {entries.length > 1 && <h3 class="mono">{entry.name}</h3>}
          <SignatureTables of={entry} />
        </div>
      ))}
      <p class="muted">
        A filled component is read or written after this step. An outlined one only takes room.
      </p>
    </div>
  );
}

/** Steps before this one have no signatures yet, or no IR at all. */
function firstStep(run: Run): number {
  return run.indexOf('dxstep-signatures') ?? run.indexOf('clang-codegen') ?? -1;
}

function SignaturesPane({ run }: PaneProps): VNode {
  const step = Math.max(stepIndex.value, firstStep(run));
  const hasIR =
    run.trace.options?.language !== 'hlsl' ||
    (step >= 0 && !run.trace.steps[firstStep(run)]?.failed);
  const answer = useQuery(
    (signal) => (hasIR ? signaturesOf(run, step, signal) : undefined),
    [run, step],
  );
  if (!hasIR) return <p class="empty">Signatures appear once the source compiles.</p>;
  return <Answer query={answer}>{(value) => <Entries {...value} />}</Answer>;
}

export default {
  id: 'signatures',
  title: 'Signatures',
  component: SignaturesPane,
} satisfies Pane;
