// The run's errors and warnings, each a way to its line.

import type { VNode } from 'preact';
import type { Diagnostic } from '../../sdk/browser.ts';
import { goToSource, tabOf } from '../session/target.ts';
import { run } from '../state/index.ts';

const tones = { error: 'error', warning: 'warning', note: 'info' };
const mostShown = 200;

function Place({ file, line, column, pass }: Diagnostic): VNode | null {
  if (line === null) return pass ? <span class="muted">{pass}</span> : null;
  const text = [file, line, column].filter(Boolean).join(':');
  if (tabOf({ file, line }) === undefined) return <span class="muted">{text}</span>;
  return (
    <button type="button" class="link" onClick={() => goToSource({ file, line }, column ?? 1)}>
      {text}
    </button>
  );
}

export function Diagnostics(): VNode | null {
  const all = run.value?.trace.diagnostics ?? [];
  if (all.length === 0) return null;
  return (
    <ul class="diagnostics" aria-label="Diagnostics" tabIndex={0}>
      {all.slice(0, mostShown).map((diagnostic, index) => (
        <li key={index}>
          <span class={`chip ${diagnostic.unsupported ? 'info' : tones[diagnostic.severity]}`}>
            {diagnostic.unsupported ? 'unsupported' : diagnostic.severity}
          </span>{' '}
          <Place {...diagnostic} /> {diagnostic.message}
          {diagnostic.notes.map((note, at) => (
            <p key={at} class="muted">
              {note}
            </p>
          ))}
        </li>
      ))}
      {all.length > mostShown && <li class="muted">and {all.length - mostShown} more</li>}
    </ul>
  );
}
