// What the step takes from the descriptor heaps, under the binding table.

import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { describeKind, type HeapAccess } from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { highlight, removalOf, type RemovedRow } from '../../state/index.ts';
import { RemovalNote } from './RemovedBy.tsx';
import { ResourceName } from './ResourceName.tsx';
import { toneOf } from './registers.ts';

interface RowProps {
  access: HeapAccess;
  isNew: boolean;
  removal: RemovedRow | undefined;
}

function Row({ access, isNew, removal }: RowProps): VNode {
  const { name, heap, type, index, nonUniform, file, line, irLines } = access;
  const show = (): void =>
    highlight('heap', { ir: irLines, source: line ? [{ file, line }] : [], reveal: true });
  return (
    <tr class={isNew ? 'is-added' : undefined} data-heap={name}>
      <th scope="row" class="mono">
        <ResourceName name={name} />
        {isNew && <span class="visually-hidden"> (added by this step)</span>}
        {removal && <RemovalNote row={removal} />}
      </th>
      <td>
        <span class={`chip ${toneOf(access.class)}`}>{access.class}</span>
      </td>
      <td class="bindings-kind" title={describeKind(access)}>
        {type ?? describeKind(access)}
      </td>
      <td class="bindings-index" title={`${heap}[${index ?? '…'}]`}>
        {index === null ? <span class="muted">computed</span> : <code>{index}</code>}{' '}
        <span class={nonUniform ? 'chip' : 'muted'}>{nonUniform ? 'non-uniform' : 'uniform'}</span>
      </td>
      <td class="number">
        <button type="button" class="link" title={file ?? 'Show it in the IR'} onClick={show}>
          {line ?? 'IR'}
        </button>
      </td>
    </tr>
  );
}

export function HeapAccesses(props: { after: HeapAccess[]; before: HeapAccess[] }): VNode {
  useEffect(() => () => highlight('heap'), []);
  const known = new Set(props.before.map(({ name }) => name));
  const inSourceOrder = [...props.after.entries()].sort(
    ([, a], [, b]) => (a.file ?? '').localeCompare(b.file ?? '') || (a.line ?? 0) - (b.line ?? 0),
  );
  return (
    <table class="table bindings" aria-label="Resources from the descriptor heaps">
      <TableHead
        columns={[
          'From a heap',
          'Class',
          ['Type', 'bindings-kind'],
          ['Index', 'bindings-index'],
          ['Line', 'number'],
        ]}
      />
      <tbody>
        {inSourceOrder.map(([index, access]) => (
          <Row
            key={index}
            access={access}
            isNew={!known.has(access.name)}
            removal={removalOf('heap', index)}
          />
        ))}
      </tbody>
    </table>
  );
}
