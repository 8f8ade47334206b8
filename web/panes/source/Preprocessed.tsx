// The user's own files after the preprocessor, a stretch for each file in turn.

import type { VNode } from 'preact';
import { preprocessedSource, type PreprocessedLine } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { useQuery } from '../../state/index.ts';
import type { PaneProps } from '../pane.ts';
import { Rows } from './Rows.tsx';

function byFile(lines: PreprocessedLine[]): PreprocessedLine[][] {
  const starts = lines.flatMap(({ file }, index) =>
    file === lines[index - 1]?.file ? [] : [index],
  );
  return starts.map((start, index) => lines.slice(start, starts[index + 1]));
}

export function Preprocessed({ run }: PaneProps): VNode {
  const stretches = useQuery((signal) => preprocessedSource(run, signal).then(byFile), [run]);
  return (
    <div class="stack">
      <p class="muted">
        What the parser gets: macros are expanded. Comments, directives and Clang’s own headers are
        left out.
      </p>
      <Answer query={stretches}>
        {(value) =>
          value.map((lines, index) => (
            <div key={index}>
              <h3 class="mono">{lines[0]?.file}</h3>
              <Rows items={lines}>{({ text }) => <span class="source-text">{text}</span>}</Rows>
            </div>
          ))
        }
      </Answer>
    </div>
  );
}
