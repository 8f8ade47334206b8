// A hover where Monaco has none of its own.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Hover } from './provider.ts';

export const tip = signal<{ x: number; y: number; hovers: Hover[] } | undefined>(undefined);

export function Tip(): VNode | null {
  if (!tip.value) return null;
  const { x, y, hovers } = tip.value;
  const edge =
    y < innerHeight / 2 ? { top: `${y + 14}px` } : { bottom: `${innerHeight - y + 14}px` };
  return (
    <div class="tip stack" role="tooltip" style={{ '--left': `${x}px`, ...edge }}>
      {hovers.map(({ title, text, rows = [] }) => (
        <div>
          <strong>{title}</strong>
          <p>{text}</p>
          <table>
            {rows.map((cells, index) => (
              <tr>{cells.map((cell) => (index === 0 ? <th>{cell}</th> : <td>{cell}</td>))}</tr>
            ))}
          </table>
        </div>
      ))}
    </div>
  );
}
