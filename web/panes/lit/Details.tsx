// What one RUN line did: each failed CHECK line beside the output that it was compared with.

import type { VNode } from 'preact';
import {
  failureExcerpt,
  normalizePath,
  type CheckFailure,
  type RunLineResult,
} from '../../../sdk/browser.ts';
import { view } from '../../session/modes.ts';
import { highlight } from '../../state/index.ts';

const maxCharacters = 100_000;

function Output({ title, text, open }: { title: string; text: string; open?: boolean }): VNode {
  const cut = text.length > maxCharacters;
  return (
    <details open={open}>
      <summary>{title}</summary>
      <pre class="code">{text.slice(0, maxCharacters)}</pre>
      {cut && (
        <p class="muted">
          Only the first {maxCharacters.toLocaleString('en')} characters are shown.
        </p>
      )}
    </details>
  );
}

function Failure({
  comparison,
  failure,
}: {
  comparison: RunLineResult['comparisons'][number];
  failure: CheckFailure;
}): VNode {
  const { line, directive, message } = failure;
  const lines = failureExcerpt(comparison.input, failure, 1);
  const reveal = (line: number): void => {
    view.value = 'source';
    highlight('lit', {
      source: [{ file: normalizePath(comparison.checkFile), line }],
      reveal: true,
    });
  };
  return (
    <div class="lit-failure">
      <div class="lit-side">
        <h3>
          {line === null ? (
            'Implicit check'
          ) : (
            <button type="button" class="link" onClick={() => reveal(line)}>
              Check on line {line}
            </button>
          )}
        </h3>
        <pre class="code lit-directive">{directive}</pre>
        <p>{message}</p>
      </div>
      {lines.length > 0 && (
        <div class="lit-side">
          <h3>Output</h3>
          <div class="code mono lit-excerpt">
            {lines.map(({ number, text, notes }, index) => (
              <div
                key={number}
                class="lit-output"
                data-marked={notes.length > 0}
                data-gap={number > (lines[index - 1]?.number ?? number) + 1}
              >
                <span class="muted">{number}</span>
                <span>
                  {text}
                  {notes.map((note) => (
                    <em key={note}>{note}</em>
                  ))}
                </span>
              </div>
            ))}
          </div>
        </div>
      )}
    </div>
  );
}

export function Details({ line }: { line: RunLineResult }): VNode {
  const { status, reason, notes, comparisons, output } = line;
  const failures = comparisons.flatMap((comparison) =>
    status === 'fail' ? comparison.failures.map((failure) => ({ comparison, failure })) : [],
  );
  return (
    <div class="stack lit-details">
      {reason !== undefined && failures.length === 0 && (
        <p>{status === 'unsupported' ? `Not supported: ${reason}.` : `${reason}.`}</p>
      )}
      {notes.map((note) => (
        <p key={note}>
          <span class="chip ours">upgraded</span> {note}
        </p>
      ))}
      {failures.map((each, index) => (
        <Failure key={index} {...each} />
      ))}
      {output !== '' && (
        <Output
          title="What the line printed"
          text={output}
          open={status === 'fail' && failures.length === 0}
        />
      )}
      {comparisons.map(({ input }, index) => (
        <Output key={index} title="All that FileCheck read" text={input} />
      ))}
    </div>
  );
}
