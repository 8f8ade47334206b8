// Each buffer's values, with what they were before the shader ran.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BufferState } from '../../../sdk/browser.ts';

const firstRows = 16;

/** Whole elements where they fit, so that a column holds one field. */
function rowLength({ perElement }: BufferState): number {
  return perElement > 8 ? 8 : 8 - (8 % perElement);
}

function Value({ buffer, index }: { buffer: BufferState; index: number }): VNode {
  const [before, after] = [buffer.before[index], buffer.values[index]];
  if (buffer.unmapped.includes(index)) return <td class="muted">unmapped</td>;
  const shown = buffer.undefined.includes(index) ? 'undefined' : after;
  return (
    <td class={shown === before ? '' : shown === 'undefined' ? 'is-changed' : 'is-added'}>
      {shown !== before && <span class="muted">{before} → </span>}
      {shown}
      {buffer.racy.includes(index) && <span class="chip warning">race</span>}
    </td>
  );
}

function Values({ buffer }: { buffer: BufferState }): VNode {
  const [limit, setLimit] = useState(firstRows);
  const length = rowLength(buffer);
  const shown = Math.min(buffer.values.length, limit * length);
  const starts = Array.from({ length: Math.ceil(shown / length) }, (_, row) => row * length);
  return (
    <>
      <div class="run-scroll" role="group" aria-label={`Values of ${buffer.name}`} tabIndex={0}>
        <table class="table mono run-values">
          <tbody>
            {starts.map((start) => (
              <tr key={start}>
                <th scope="row" class="muted">
                  {start}
                </th>
                {buffer.values.slice(start, start + length).map((_, column) => (
                  <Value key={column} buffer={buffer} index={start + column} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {shown < buffer.count && (
        <p class="muted">
          The first {shown} of {buffer.count} values.{' '}
          {shown < buffer.values.length && (
            <button type="button" class="link" onClick={() => setLimit(limit * 4)}>
              Show more
            </button>
          )}
        </p>
      )}
    </>
  );
}

function toneOf({ writable, register }: BufferState): string {
  if (writable) return 'uav';
  return register.startsWith('b') ? 'cbuffer' : 'srv';
}

function Buffer({ buffer, first }: { buffer: BufferState; first: boolean }): VNode {
  const [open, setOpen] = useState(first);
  const { name, register, format, counter } = buffer;
  return (
    <details
      class="run-buffer"
      data-buffer={name}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <strong>{name}</strong> <span class={`chip ${toneOf(buffer)}`}>{register}</span>{' '}
        <span class="muted">
          {format}
          {counter !== null && `, counter ${counter}`}
        </span>
      </summary>
      {open && <Values buffer={buffer} />}
    </details>
  );
}

export function Buffers({ buffers }: { buffers: BufferState[] }): VNode {
  if (buffers.length === 0) return <p class="empty">The inputs bind no buffer.</p>;
  const sorted = buffers.toSorted((a, b) => Number(b.writable) - Number(a.writable));
  return (
    <div>
      {sorted.map((buffer, index) => (
        <Buffer key={buffer.name} buffer={buffer} first={buffer.writable && index < 8} />
      ))}
    </div>
  );
}
