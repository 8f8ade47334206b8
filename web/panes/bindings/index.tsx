// The binding table, with what the selected step changed in it.

import type { VNode } from 'preact';
import { rangeOf, registerRange, describeType, type Binding } from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';
import { removalOf } from '../../state/index.ts';
import type { Pane } from '../pane.ts';
import { HeapAccesses } from './HeapAccesses.tsx';
import { RemovalNote } from './RemovedBy.tsx';
import { ResourceName } from './ResourceName.tsx';
import { StepTables } from './StepTables.tsx';
import { toneOf } from './registers.ts';
import './bindings.css';

interface Row {
  now: Binding;
  was?: Binding;
  change?: 'added' | 'removed';
}

/** Resources in IR may lack a name or share one, so those at the same register are paired first. */
function pairRows(after: Binding[], before: Binding[]): Row[] {
  const rows = after.map((now): Row => ({ now, change: 'added' }));
  let left = before;
  for (const exact of [true, false]) {
    const keyOf = ({ name, class: kind, space, register }: Binding): string =>
      JSON.stringify([name, kind, exact && [space, register]]);
    const waiting = new Map<string, Row[]>();
    for (const row of rows.filter(({ was }) => !was)) {
      waiting.set(keyOf(row.now), [...(waiting.get(keyOf(row.now)) ?? []), row]);
    }
    left = left.filter((was) => {
      const row = waiting.get(keyOf(was))?.shift();
      return !(row && Object.assign(row, { was, change: undefined }));
    });
  }
  return [...rows, ...left.map((now): Row => ({ now, change: 'removed' }))];
}

function registerOf({ class: kind, register, count }: Binding): string {
  return register === null ? 'none yet' : registerRange(kind, rangeOf(register, count));
}

interface CellProps {
  row: Row;
  text: (binding: Binding) => string;
  class?: string;
  children?: VNode | false;
}

function Cell({ row, text, class: className = '', children }: CellProps): VNode {
  const now = text(row.now);
  const was = row.was ? text(row.was) : now;
  return (
    <td class={was === now ? className : `${className} is-changed`}>
      {now} {children}
      {was !== now && <span class="visually-hidden">(was {was})</span>}
    </td>
  );
}

function BindingRow({ row, index }: { row: Row; index: number }): VNode {
  const { now, change } = row;
  const removal = removalOf('bindings', index);
  return (
    <tr class={change && `is-${change}`} data-binding={now.name}>
      <th scope="row" class="mono">
        <ResourceName name={now.name} />
        {change && <span class="visually-hidden"> ({change} by this step)</span>}
        {removal && <RemovalNote row={removal} />}
      </th>
      <td>
        <span class={`chip ${toneOf(now.class)}`}>{now.class}</span>
      </td>
      <Cell row={row} text={registerOf} class="bindings-register">
        {now.implicit && <span class="chip">implicit</span>}
      </Cell>
      <Cell row={row} text={({ space }) => String(space)} class="number" />
      <Cell row={row} text={({ count }) => String(count ?? '∞')} class="number" />
      <Cell row={row} text={describeType} class="bindings-kind" />
    </tr>
  );
}

function BindingTable({ rows }: { rows: Row[] }): VNode {
  if (rows.length === 0) return <p class="empty">No resource is bound at this step.</p>;
  return (
    <table class="table bindings">
      <TableHead
        columns={[
          'Name',
          'Class',
          'Register',
          ['Space', 'number'],
          ['Count', 'number'],
          ['Type', 'bindings-kind'],
        ]}
      />
      <tbody>
        {rows.map((row, index) => (
          <BindingRow key={index} row={row} index={index} />
        ))}
      </tbody>
    </table>
  );
}

function Bindings(): VNode {
  return (
    <StepTables>
      {(after, before) => (
        <>
          <BindingTable rows={pairRows(after.bindings, before.bindings)} />
          {after.heap && <HeapAccesses after={after.heap} before={before.heap ?? []} />}
        </>
      )}
    </StepTables>
  );
}

export default {
  id: 'bindings',
  title: 'Bindings',
  component: Bindings,
} satisfies Pane;
