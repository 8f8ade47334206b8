// Shrinks the input while it keeps its crash, its error, or a line of its output.

import './reduce.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { describeGoal, failureGoal, requestDigest, type Reduction } from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Notice } from '../../components/Notice.tsx';
import { download } from '../../components/download.ts';
import { openWorkspace } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { job, startJob } from './job.ts';

const maxSuggestions = 50;

function suggest(output: string, typed: string): string[] {
  const lines = output.split('\n').map((line) => line.trim());
  const matches = lines.filter((line) => line.length > 1 && line.includes(typed));
  return [...new Set(matches)].slice(0, maxSuggestions);
}

function Setup({ run }: PaneProps): VNode {
  const { trace } = run;
  const [line, setLine] = useState('');
  const [ir, setIr] = useState(false);
  const suggestions = useMemo(() => suggest(trace.output, line), [trace, line]);
  const failure = failureGoal(trace);
  const stockFailure = trace.stock && !failure ? failureGoal(trace.stock) : undefined;
  const keep = failure || line.trim() === '' ? undefined : line;
  const hasIr = trace.options?.language === 'hlsl' && !trace.steps.at(0)?.failed;
  const { stop } = job.value;

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (stop) stop();
        else void startJob(run.request, { keep, ir: ir && hasIr });
      }}
    >
      <p class="reduce-goal">
        {failure
          ? `Finds a smaller input that keeps ${describeGoal(failure)}`
          : stockFailure && keep === undefined
            ? `Finds a smaller input on which stock LLVM keeps ${describeGoal(stockFailure)}`
            : 'Finds a smaller input that still gives a line of the output, or part of one.'}
      </p>
      <div class="row">
        {!failure && (
          <label class="field reduce-line">
            {stockFailure ? 'Or keep a line' : 'Line to keep'}
            <input
              class="input mono"
              list="reduce-lines"
              placeholder="dx.op.bufferStore"
              spellcheck={false}
              autocomplete="off"
              autocapitalize="off"
              value={line}
              onInput={(event) => setLine(event.currentTarget.value)}
            />
            <datalist id="reduce-lines">
              {suggestions.map((value) => (
                <option key={value} value={value} />
              ))}
            </datalist>
          </label>
        )}
        <button
          type="submit"
          class={stop ? 'button' : 'button primary'}
          disabled={!stop && !failure && !stockFailure && keep === undefined}
        >
          {stop ? 'Stop' : 'Reduce'}
        </button>
        {hasIr && (
          <label class="field">
            <input
              type="checkbox"
              checked={ir}
              onChange={(event) => setIr(event.currentTarget.checked)}
            />
            Reduce the IR, not the HLSL
          </label>
        )}
      </div>
    </form>
  );
}

interface ResultProps {
  best: Reduction;
  running: boolean;
  /** The input has changed since the reduction began. */
  stale: boolean;
}

function Result({ best, running, stale }: ResultProps): VNode {
  const { file, text, lines, originalLines, tried, stopped, request } = best;
  const { files, args = [] } = request;
  const subject = file === files[0]?.name ? '' : `${file} `;
  const sizes = `${subject}from ${originalLines} to ${lines} ${lines === 1 ? 'line' : 'lines'}`;
  return (
    <>
      {running ? (
        <p class="row muted">
          <progress aria-label="Reducing" />
          So far {sizes}, after {tried} tries.
        </p>
      ) : (
        <Notice
          kind={stale ? 'info' : 'ok'}
          actions={
            <>
              <Action
                onClick={() => openWorkspace({ files, args, pane: 'report' }, { draft: true })}
              >
                Open as the input
              </Action>
              <CopyButton class="button small" text={() => text}>
                Copy
              </CopyButton>
              <Action onClick={() => download(file, text)}>Download</Action>
            </>
          }
        >
          {stopped ? 'Stopped: so far' : 'Reduced'} {sizes}, after {tried} tries.
          {args.length > 0 && (
            <>
              {' '}
              Options: <code>{args.join(' ')}</code>
            </>
          )}
        </Notice>
      )}
      <pre class="code">{text}</pre>
    </>
  );
}

function Reduce({ run }: PaneProps): VNode {
  const { input, stop, best, error } = job.value;
  const stale = useMemo(() => input !== requestDigest(run.request), [input, run]);
  const canStart = run.trace.status !== 'limit' || stop !== undefined;
  return (
    <div class="stack">
      {canStart ? (
        <Setup run={run} />
      ) : (
        <p class="empty">A run that ends at a limit cannot be reduced.</p>
      )}
      {stale && (best ?? stop) && (
        <p class="muted">
          This is the reduction of an earlier input, not of the one in the editor.
        </p>
      )}
      {error && !stale && <Notice kind="error">{error}</Notice>}
      {best && <Result best={best} running={stop !== undefined} stale={stale} />}
      {stop && !best && <p class="empty">Starting…</p>}
    </div>
  );
}

export default {
  id: 'reduce',
  title: 'Reduce',
  available: ({ trace }) => !['log', 'container'].includes(trace.options?.language ?? 'log'),
  component: Reduce,
} satisfies Pane;
