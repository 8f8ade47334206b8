// The parts of the run's DXContainer.

import type { VNode } from 'preact';
import { plural } from '../bindings/registers.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { TableHead } from '../../components/TableHead.tsx';

function Container({ run }: PaneProps): VNode {
  const { container } = run.trace;
  if (!container) return <p class="empty">This run has no container.</p>;
  const { size, digest, parts } = container;
  return (
    <div class="stack">
      <p class="muted">
        {plural(size, 'byte')} in {plural(parts.length, 'part')}.{' '}
        {digest ? `Digest ${digest}.` : 'Not signed by a validator.'}
      </p>
      <table class="table">
        <TableHead
          columns={['Part', ['Offset', 'number'], ['Size', 'number'], 'Purpose', 'Content']}
        />
        <tbody>
          {parts.map((part) => (
            <tr key={part.offset}>
              <th scope="row" class="mono">
                {part.name}
              </th>
              <td class="number">{part.offset}</td>
              <td class="number">{part.size}</td>
              <td>{part.purpose}</td>
              <td class="mono" style={{ overflowWrap: 'anywhere' }}>
                {part.details.join('; ')}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export default {
  id: 'container',
  title: 'Container',
  component: Container,
} satisfies Pane;
