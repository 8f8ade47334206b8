// The root signature, with each binding matched to its parameter.

import type { VNode } from 'preact';
import { withLastingFaults, type Binding, type RootSignature } from '../../../sdk/browser.ts';
import { Notice } from '../../components/Notice.tsx';
import { removalOf, stepTables } from '../../state/index.ts';
import { RemovedBy } from '../bindings/RemovedBy.tsx';
import { StepTables } from '../bindings/StepTables.tsx';
import { plural } from '../bindings/registers.ts';
import type { Pane } from '../pane.ts';
import { listNames, Parameters } from './Parameters.tsx';

interface SignatureProps {
  /** With only the faults that last. */
  root: RootSignature;
  /** All bindings that no parameter provides at this step. */
  uncovered: number[];
  bindings: Binding[];
}

/** The bindings that are gone before the root signature is checked, by the pass that removes them. */
function Unneeded({ uncovered, bindings }: Omit<SignatureProps, 'root'>): VNode {
  const rows = uncovered.flatMap((index) => removalOf('bindings', index) ?? []);
  const firsts = new Map(rows.map((row) => [row.step, row]));
  return (
    <>
      {[...firsts].map(([step, row]) => {
        const indexes = rows.filter((other) => other.step === step).map(({ index }) => index);
        return (
          <p key={step} class="muted">
            <span class="mono">{listNames(indexes, bindings)}</span>{' '}
            {indexes.length > 1 ? 'are' : 'is'} <RemovedBy row={row} />, and so{' '}
            {indexes.length > 1 ? 'take' : 'takes'} no parameter.
          </p>
        );
      })}
    </>
  );
}

function Signature({ root, uncovered, bindings }: SignatureProps): VNode {
  const { entry, version, words, flags, unmatched } = root;
  return (
    <section class="stack">
      <div class="row">
        {entry && <h3 class="mono">{entry}</h3>}
        <span class="muted">
          Version {version}, {plural(words, 'word')} of 64
        </span>
        {flags.map((flag) => (
          <span key={flag} class="chip">
            {flag}
          </span>
        ))}
      </div>
      {unmatched.length > 0 && (
        <Notice kind="warning">
          No parameter that this shader can see provides {listNames(unmatched, bindings)}.
        </Notice>
      )}
      {root.missingFlags && (
        <Notice kind="warning">
          The shader indexes a descriptor heap, which needs{' '}
          <code>RootFlags({root.missingFlags.join(' | ')})</code>.
        </Notice>
      )}
      <Parameters root={root} bindings={bindings} />
      <Unneeded uncovered={uncovered} bindings={bindings} />
    </section>
  );
}

function RootSignatures(): VNode {
  const shown = stepTables.value.value;
  const lasting = shown ? withLastingFaults(shown.run, shown.after) : [];
  return (
    <StepTables>
      {({ rootSignatures, bindings }) =>
        rootSignatures.length > 0 ? (
          rootSignatures.map((root, index) => (
            <Signature
              key={index}
              root={lasting[index] ?? root}
              uncovered={root.unmatched}
              bindings={bindings}
            />
          ))
        ) : (
          <p class="empty">
            There is no root signature. Give the entry point one with{' '}
            <code>[RootSignature(&quot;…&quot;)]</code>.
          </p>
        )
      }
    </StepTables>
  );
}

export default {
  id: 'root-signature',
  title: 'Root signature',
  component: RootSignatures,
} satisfies Pane;
