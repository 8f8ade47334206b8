// The root signature, with each binding matched to its parameter.

import type { VNode } from 'preact';
import {
  withLastingFaults,
  type Binding,
  type RootParameter,
  type RootSignature,
} from '../../../sdk/browser.ts';
import { Notice } from '../../components/Notice.tsx';
import { TableHead } from '../../components/TableHead.tsx';
import { removalOf, stepTables } from '../../state/index.ts';
import { RemovedBy } from '../bindings/RemovedBy.tsx';
import { StepTables } from '../bindings/StepTables.tsx';
import { plural, rangeOf, registerRange, toneOf } from '../bindings/registers.ts';
import type { Pane } from '../pane.ts';

const typeNames: Record<RootParameter['type'], string> = {
  DescriptorTable: 'Descriptor table',
  Constants32Bit: 'Root constants',
  CBV: 'Root CBV',
  SRV: 'Root SRV',
  UAV: 'Root UAV',
  StaticSampler: 'Static sampler',
};

const headings = ['Slot', 'Parameter', 'Visibility', 'Words', 'Registers', 'Bindings', 'Settings'];

function listNames(indexes: number[], bindings: Binding[]): string {
  return indexes.map((index) => bindings[index]?.name || 'unnamed').join(', ');
}

function parameterRows(parameter: RootParameter, slot: string, bindings: Binding[]): VNode[] {
  const { type, visibility, words, ranges } = parameter;
  const rowSpan = Math.max(ranges.length, 1);
  return (ranges.length > 0 ? ranges : [undefined]).map((range, index) => (
    <tr key={index}>
      {index === 0 && (
        <>
          <td rowSpan={rowSpan}>{slot}</td>
          <th scope="row" rowSpan={rowSpan}>
            {typeNames[type]}
          </th>
          <td rowSpan={rowSpan}>{visibility}</td>
          <td rowSpan={rowSpan}>{words}</td>
        </>
      )}
      <td>
        {range && (
          <span class={`chip ${toneOf(range.class)}`}>
            {registerRange(range.class, rangeOf(range.register, range.count))}, space {range.space}
          </span>
        )}
      </td>
      <td class={range?.bindings.length ? 'mono' : 'muted'}>
        {listNames(range?.bindings ?? [], bindings) || 'unused'}
      </td>
      <td class="muted">{range?.settings.join(', ')}</td>
    </tr>
  ));
}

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
  const { entry, version, words, flags, parameters, samplers, unmatched } = root;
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
      <table class="table">
        <TableHead columns={headings} />
        <tbody>
          {parameters.map((parameter, slot) => parameterRows(parameter, String(slot), bindings))}
          {samplers.map((sampler) => parameterRows(sampler, '', bindings))}
        </tbody>
      </table>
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
