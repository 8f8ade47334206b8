// The run's errors and warnings with their notes, each a way to its line.

import type { VNode } from 'preact';
import type { Diagnostic } from '../../sdk/browser.ts';
import { goToSource, tabOf } from '../session/target.ts';
import { run } from '../state/index.ts';

const tones = { error: 'error', warning: 'warning', note: 'info' };
const mostShown = 200;
// A call that matches no overload can have a note for each of hundreds.
const notesAtFirst = 3;

function Place({ file, line, column }: Pick<Diagnostic, 'file' | 'line' | 'column'>): VNode | null {
  if (line === null) return null;
  const text = [file, line, column].filter(Boolean).join(':');
  if (tabOf({ file, line }) === undefined) {
    return (
      <span class="muted" title={text}>
        {text.split('/').at(-1)}
      </span>
    );
  }
  return (
    <button type="button" class="link" onClick={() => goToSource({ file, line }, column ?? 1)}>
      {text}
    </button>
  );
}

function More({ label, children }: { label: string; children: VNode[] }): VNode | null {
  if (children.length === 0) return null;
  return (
    <details>
      <summary>
        {children.length} more {label}
        {children.length > 1 && 's'}
      </summary>
      {children.slice(0, mostShown)}
      {children.length > mostShown && <p>…</p>}
    </details>
  );
}

function Entry({ diagnostic }: { diagnostic: Diagnostic }): VNode {
  const { severity, unsupported, line, pass, message, related = [], repeats = [] } = diagnostic;
  const notes = diagnostic.notes.map((text, index) => {
    const located = related.find(({ note }) => note === index);
    return (
      <p>
        {located && <Place {...located} />} {located?.message ?? text}
      </p>
    );
  });
  return (
    <li>
      <span class={`chip ${unsupported ? 'info' : tones[severity]}`}>
        {unsupported ? 'unsupported' : severity}
      </span>{' '}
      {line === null ? <span class="muted">{pass}</span> : <Place {...diagnostic} />} {message}
      {notes.slice(0, notesAtFirst)}
      <More label="note">{notes.slice(notesAtFirst)}</More>
      <More label="place">
        {repeats.map((place) => (
          <p>
            <Place {...place} />
          </p>
        ))}
      </More>
    </li>
  );
}

export function Diagnostics(): VNode | null {
  const all = run.value?.trace.diagnostics ?? [];
  if (all.length === 0) return null;
  // Errors come first, since warnings could push them out of sight.
  const isError = ({ severity }: Diagnostic): number => Number(severity === 'error');
  const shown = all.toSorted((a, b) => isError(b) - isError(a)).slice(0, mostShown);
  return (
    <ul class="diagnostics" aria-label="Diagnostics" tabIndex={0}>
      {shown.map((diagnostic, index) => (
        <Entry key={index} diagnostic={diagnostic} />
      ))}
      {all.length > mostShown && <li class="muted">and {all.length - mostShown} more</li>}
    </ul>
  );
}
