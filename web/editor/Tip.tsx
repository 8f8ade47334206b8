// A hover where Monaco has none of its own.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Hover } from './provider.ts';

const tip = signal<{ x: number; y: number; hovers: Hover[] } | undefined>(undefined);

const hoverAfterMs = 300;
let hovering = new AbortController();

export function hideTip(): void {
  hovering.abort();
  tip.value = undefined;
}

/** Shows what `find` gives, if the mouse rests where it is. */
export function offerTip(
  { clientX: x, clientY: y }: MouseEvent,
  find: (signal: AbortSignal) => Promise<Hover[]>,
): void {
  hideTip();
  const { signal } = (hovering = new AbortController());
  const show = async (): Promise<void> => {
    const hovers = signal.aborted ? [] : await find(signal);
    if (!signal.aborted && hovers.length > 0) tip.value = { x, y, hovers };
  };
  setTimeout(() => void show(), hoverAfterMs);
}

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
