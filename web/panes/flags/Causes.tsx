// Why a flag is set. Each cause lights its lines in the source and the IR.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FlagCause, Run } from '../../../sdk/browser.ts';
import { view } from '../../session/modes.ts';
import { highlight, selectStep, stepIndex } from '../../state/index.ts';

const shownAtFirst = 4;

function reveal(run: Run, { step, irLines, file, line }: FlagCause): void {
  // Once an instruction is lowered, its lines are those of an earlier step.
  const elsewhere = irLines.length > 0 && run.ir(step) !== run.ir(stepIndex.peek());
  if (elsewhere) selectStep(Math.max(step, 0));
  if (line !== null) view.value = 'source';
  highlight('flags', {
    ...(elsewhere && step < 0 ? { irBefore: irLines } : { ir: irLines }),
    source: line === null ? [] : [{ file, line }],
    reveal: true,
  });
}

function Cause({ run, cause }: { run: Run; cause: FlagCause }): VNode {
  const { text, file, line, path, irLines } = cause;
  const where = file === undefined || file === run.trace.options?.file ? 'line ' : `${file}:`;
  return (
    <li>
      {text}
      {(line !== null || irLines.length > 0) && (
        <button type="button" class="link flags-place" onClick={() => reveal(run, cause)}>
          {line === null ? `IR line ${irLines[0]}` : `${where}${line}`}
        </button>
      )}
      {path.length > 1 && (
        <div class="mono muted">
          {path
            .map((frame) => frame.function + (frame.line === null ? '' : `:${frame.line}`))
            .join(' → ')}
        </div>
      )}
    </li>
  );
}

export function Causes({ run, causes }: { run: Run; causes: FlagCause[] }): VNode {
  const [all, setAll] = useState(false);
  const shown = all || causes.length <= shownAtFirst + 1 ? causes : causes.slice(0, shownAtFirst);
  return (
    <ul class="flags-causes">
      {shown.map((cause, index) => (
        <Cause key={index} run={run} cause={cause} />
      ))}
      {shown !== causes && (
        <li>
          <button type="button" class="link" onClick={() => setAll(true)}>
            Show all {causes.length} causes
          </button>
        </li>
      )}
    </ul>
  );
}
