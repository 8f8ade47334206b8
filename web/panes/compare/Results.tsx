// How two runs end: their verdicts, what they compute, and the operations that they have in different numbers.

import type { VNode } from 'preact';
import { describeOutcome, type FullComparison, type Run } from '../../../sdk/browser.ts';
import { TableHead } from '../../components/TableHead.tsx';

export function Results({ a, b, full }: { a: Run; b: Run; full?: FullComparison }): VNode {
  const { operations, values } = full ?? {};
  const total = (side: 'a' | 'b'): number | undefined =>
    operations?.reduce((sum, row) => sum + row[side], 0);
  const rows = [
    { name: 'Result', a: describeOutcome(a), b: describeOutcome(b) },
    ...(operations ? [{ name: 'Instructions', a: total('a'), b: total('b') }] : []),
    ...(operations ?? []).filter((row) => row.a !== row.b),
  ];
  return (
    <>
      <table class="table" aria-label="Results">
        <TableHead columns={['The results', 'Pinned', 'Current']} />
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">{row.name}</th>
              <td>{row.a}</td>
              <td>{row.b}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {values && (
        <p class={values.result === 'unknown' ? 'muted' : ''} data-values={values.result}>
          Computed values: {values.text}
        </p>
      )}
    </>
  );
}
