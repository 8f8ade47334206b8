// Shrinks the input while it keeps its crash, its error, a broken rule, a miscompile, or a line of its output.

import './reduce.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { isBuiltInRun, requestDigest, type Reduction } from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Notice } from '../../components/Notice.tsx';
import { download } from '../../components/download.ts';
import { openWorkspace } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { job, startJob, type Job } from './job.ts';
import { symptomsOf } from './symptoms.ts';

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
  const [chosen, setChosen] = useState('');
  const symptoms = symptomsOf(run);
  const symptom = symptoms.find(({ words }) => words === chosen) ?? symptoms[0];
  const hasOutput = trace.status === 'ok';
  const keep = hasOutput && line.trim() !== '' ? line : undefined;
  const hasIr = trace.options?.language === 'hlsl' && !trace.steps.at(0)?.failed;
  const { stop } = job.value;

  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (stop) stop();
        else
          void startJob(run.request, { ...(keep ? { keep } : symptom?.options), ir: ir && hasIr });
      }}
    >
      <p class="reduce-goal">
        {symptom && keep === undefined
          ? `Finds a smaller input ${symptom.subject} keeps ${symptom.words}`
          : 'Finds a smaller input that still gives a line of the output, or part of one.'}
      </p>
      <div class="row">
        {symptoms.length > 1 && (
          <label class="field reduce-line">
            Symptom
            <select
              class="input"
              value={symptom?.words}
              onChange={(event) => setChosen(event.currentTarget.value)}
            >
              {symptoms.map(({ words }) => (
                <option key={words}>{words}</option>
              ))}
            </select>
          </label>
        )}
        {hasOutput && (
          <label class="field reduce-line">
            {symptom ? 'Or keep a line' : 'Line to keep'}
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
          disabled={!stop && !symptom && keep === undefined}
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
  extras: Job['extras'];
}

function Result({ best, running, stale, extras }: ResultProps): VNode {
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
                onClick={() =>
                  openWorkspace({ files, args, extras, pane: 'report' }, { draft: true })
                }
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
  const { input, extras, stop, best, error } = job.value;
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
      {best && <Result best={best} running={stop !== undefined} stale={stale} extras={extras} />}
      {stop && !best && <p class="empty">Starting…</p>}
    </div>
  );
}

export default {
  id: 'reduce',
  title: 'Reduce',
  available: ({ trace }) => trace.options !== null && isBuiltInRun(trace),
  component: Reduce,
} satisfies Pane;
