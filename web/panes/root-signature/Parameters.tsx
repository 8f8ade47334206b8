// The parameters and static samplers of a root signature, with the bindings that each provides.

import type { VNode } from 'preact';
import {
  parameterNames,
  rangeOf,
  registerRange,
  type Binding,
  type RootParameter,
  type RootSignature,
} from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { toneOf } from '../bindings/registers.ts';

const headings = ['Slot', 'Parameter', 'Visibility', 'Words', 'Registers', 'Bindings', 'Settings'];

export function listNames(indexes: number[], bindings: Binding[]): string {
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
            {parameterNames[type]}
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

export function Parameters({
  root,
  bindings,
}: {
  root: RootSignature;
  bindings: Binding[];
}): VNode {
  const { parameters, samplers } = root;
  return (
    <table class="table">
      <TableHead columns={headings} />
      <tbody>
        {parameters.map((parameter, slot) => parameterRows(parameter, String(slot), bindings))}
        {samplers.map((sampler) => parameterRows(sampler, '', bindings))}
      </tbody>
    </table>
  );
}
