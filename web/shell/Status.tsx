// How the run is going, or how it ended.

import type { VNode } from 'preact';
import { verdictNotes } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { cancel, progress, refusal } from '../session/runner.ts';
import { engine, run, running, verdict } from '../state/index.ts';
import { DownloadProgress } from '../steps/Download.tsx';

const outcomes = {
  refused: { text: 'Not run', tone: 'error' },
  unsupported: { text: 'Unsupported', tone: 'info' },
  ok: { text: 'Compiled', tone: 'ok' },
  valid: { text: 'Valid', tone: 'ok' },
  invalid: { text: 'Invalid', tone: 'error' },
  miscompiled: { text: 'Miscompiled', tone: 'error' },
  error: { text: 'Errors', tone: 'error' },
  crash: { text: 'Crashed', tone: 'error' },
  limit: { text: 'Limit reached', tone: 'warning' },
};

export function Status(): VNode {
  const [trace, steps] = [run.value?.trace, progress.value];
  const unsupported = trace?.diagnostics.some((diagnostic) => diagnostic.unsupported);
  const status = refusal.value === undefined ? trace?.status : 'refused';
  const finer =
    status === 'ok' ? verdict.value : status === 'error' && unsupported && 'unsupported';
  const outcome = status && outcomes[finer || status];
  const notes = trace && status === 'ok' ? verdictNotes(trace).join(' ') : undefined;
  return (
    <div class="row status" data-status={running.value ? 'running' : status}>
      <span class="row" role="status">
        {steps && <span class="chip">Compiling…</span>}
        {!steps && outcome && (
          <span class={`chip ${outcome.tone}`} title={notes}>
            {outcome.text}
          </span>
        )}
        {!steps && status !== 'refused' && trace?.options?.guessedLibrary && (
          <span class="chip warning" title="Name an entry point, or choose a profile.">
            as a library: no entry point found
          </span>
        )}
      </span>
      {steps && <span class="muted wide-only">{steps.length} steps</span>}
      {steps && <Action onClick={cancel}>Cancel</Action>}
      {trace && <DownloadProgress />}
      {!steps && trace?.compiler && (
        <span class="chip info status-compiler" title={trace.compiler.version}>
          {trace.compiler.name}
        </span>
      )}
      {!steps && trace && !trace.compiler && engine.value && (
        <span class="muted widest-only">LLVM {trace.llvm}</span>
      )}
    </div>
  );
}
