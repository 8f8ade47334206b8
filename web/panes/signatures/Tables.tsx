// The state and the signatures of one entry point.

import type { VNode } from 'preact';
import {
  describeElement,
  describeState,
  elementLists,
  type ElementList,
  type EntrySignatures,
  type SignatureElement,
} from '../../../sdk/browser.ts';
import './signatures.css';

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

function SignatureTable({ title, verb, elements }: ElementList): VNode {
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
          <th scope="col" class="signatures-type">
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
          const { semantic, type, registers, interpolation } = describeElement(element);
          return (
            <tr key={element.id}>
              <td class="number muted">{element.id}</td>
              <th scope="row" class="mono">
                {semantic}
              </th>
              <td class="mono signatures-type">{type}</td>
              <td class={element.register === null ? 'number muted' : 'number'}>{registers}</td>
              <td>
                <Components element={element} verb={verb} />
              </td>
              {interpolated && <td class="signatures-extra">{interpolation}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function SignatureTables({ of: entry }: { of: EntrySignatures }): VNode {
  return (
    <div class="signatures-tables">
      {entry.state && (
        <dl class="signatures-state">
          {describeState(entry.state).map(([label, value]) => (
            <div key={label}>
              <dt class="muted">{label}</dt>
              <dd class="mono">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {elementLists(entry).map((list) => (
        <SignatureTable key={list.title} {...list} />
      ))}
    </div>
  );
}
