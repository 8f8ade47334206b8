// The inputs and outputs of each entry point, and the registers that they are packed into.

import type { VNode } from 'preact';
import {
  signaturesOf,
  type Run,
  type SignatureElement,
  type Signatures,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import './signatures.css';

const interpolations: Record<string, string> = {
  Constant: 'nointerpolation',
  Linear: 'linear',
  LinearCentroid: 'centroid',
  LinearNoperspective: 'noperspective',
  LinearNoperspectiveCentroid: 'noperspective centroid',
  LinearSample: 'sample',
  LinearNoperspectiveSample: 'noperspective sample',
};

function span(first: number, count: number): string {
  return count > 1 ? `${first}–${first + count - 1}` : `${first}`;
}

function Components({ element, verb }: { element: SignatureElement; verb: string }): VNode {
  const { mask, used } = element;
  const label = `${mask}, ${used === '' ? 'none' : used === mask ? 'all' : used} ${verb}`;
  return (
    <span class="signatures-components mono" role="img" aria-label={label} title={label}>
      {['x', 'y', 'z', 'w'].map((letter) => (
        <span
          key={letter}
          class={
            used.includes(letter)
              ? 'signatures-used'
              : mask.includes(letter)
                ? 'signatures-unused'
                : ''
          }
        >
          {mask.includes(letter) && letter}
        </span>
      ))}
    </span>
  );
}

interface TableProps {
  title: string;
  verb: string;
  elements: SignatureElement[];
}

function SignatureTable({ title, verb, elements }: TableProps): VNode | null {
  if (elements.length === 0) return null;
  const interpolated = elements.some((element) => element.interpolation !== null);
  return (
    <table class="table">
      <caption>{title}</caption>
      <thead>
        <tr>
          <th scope="col" class="number">
            ID
          </th>
          <th scope="col">Semantic</th>
          <th scope="col" class="signatures-extra">
            Type
          </th>
          <th scope="col" class="number">
            Register
          </th>
          <th scope="col">Components</th>
          {interpolated && (
            <th scope="col" class="signatures-extra">
              Interpolation
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {elements.map((element) => {
          const { id, semantic, indices, type, register, mask, interpolation } = element;
          const numbered = indices.length > 1 || indices[0] !== 0;
          return (
            <tr key={id}>
              <td class="number muted">{id}</td>
              <th scope="row" class="mono">
                {semantic}
                {numbered && span(indices[0] ?? 0, indices.length)}
              </th>
              <td class="mono signatures-extra">
                {type}
                {mask.length > 1 && mask.length}
              </td>
              <td class="number">
                {register === null ? (
                  <span class="muted">none</span>
                ) : (
                  span(register, indices.length)
                )}
              </td>
              <td>
                <Components element={element} verb={verb} />
              </td>
              {interpolated && (
                <td class="signatures-extra">
                  {interpolation && (interpolations[interpolation] ?? interpolation)}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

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
    return <p class="empty">No signatures. Vertex and pixel shaders have them.</p>;
  return (
    <div class="stack">
      {entries.map(({ name, inputs, outputs, patchConstants }) => (
        <div key={name} class="stack">
          {entries.length > 1 && <h3 class="mono">{name}</h3>}
          <div class="signatures-tables">
            <SignatureTable title="Inputs" verb="read" elements={inputs} />
            <SignatureTable title="Outputs" verb="written" elements={outputs} />
            <SignatureTable title="Patch constants" verb="used" elements={patchConstants} />
          </div>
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
