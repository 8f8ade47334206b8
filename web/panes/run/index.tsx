// The pane that runs the shader at the selected step.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  execute,
  givenInputs,
  inputsOf,
  mayCompute,
  waveSizes,
  type Execution,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { Accesses, PlaceLink } from './Accesses.tsx';
import { Buffers } from './Buffers.tsx';
import { Inputs } from './Inputs.tsx';
import { Search } from './Search.tsx';
import { Verdict } from './Verdict.tsx';
import { save, saved } from './settings.ts';
import './run.css';

function Remarks({ execution }: { execution: Execution }): VNode {
  const { status, message, notes, results, waveSize } = execution;
  const chosen = saved.value.waveSize;
  return (
    <>
      {status !== 'ok' && (
        <Notice kind={status === 'unsupported' ? 'warning' : 'error'}>
          The shader stopped: {message}. <PlaceLink place={execution} />
        </Notice>
      )}
      {chosen !== undefined && chosen !== waveSize && (
        <Notice>The shader asks for waves of {waveSize}.</Notice>
      )}
      {notes.slice(0, 3).map((note, index) => (
        <Notice key={index} kind="warning">
          {note.message} <PlaceLink place={note} />
        </Notice>
      ))}
      {results.length > 0 && (
        <div class="row">
          {results.map(({ name, mismatch }, index) => (
            <span key={index} class={mismatch ? 'chip run-result error' : 'chip run-result ok'}>
              {name}: {mismatch ?? 'as expected'}
            </span>
          ))}
        </div>
      )}
    </>
  );
}

function RunPane({ run }: PaneProps): VNode {
  const { waveSize, thread } = saved.value;
  const step = stepIndex.value;
  const given = givenInputs(run);
  const defaults = useQuery((signal) => inputsOf(run, signal), [run]);
  const inputs = given ?? saved.value.inputs;
  const [searched, setSearched] = useState<unknown[]>([]);
  const question = [run, inputs, waveSize];
  const execution = useQuery(
    (signal) => execute(run, step, { inputs, waveSize, thread, located: !!thread, signal }),
    [...question, step, thread?.join()],
  );

  return (
    <div class="stack run-pane">
      <div class="row">
        <div class="row run-views" role="group" aria-label="Show">
          <button
            type="button"
            class="button small"
            aria-pressed={!thread}
            onClick={() => save({ thread: undefined })}
          >
            Buffers
          </button>
          <button
            type="button"
            class="button small"
            aria-pressed={!!thread}
            onClick={() => save({ thread: thread ?? [0, 0, 0] })}
          >
            One thread
          </button>
        </div>
        <label class="field">
          Wave size
          <select
            class="input"
            value={waveSize ?? execution.value?.waveSize ?? 32}
            onChange={(event) => save({ waveSize: Number(event.currentTarget.value) })}
          >
            {waveSizes.map((size) => (
              <option key={size} value={size}>
                {size}
              </option>
            ))}
          </select>
        </label>
        <button type="button" class="button small run-find" onClick={() => setSearched(question)}>
          Find the miscompile
        </button>
      </div>
      {question.every((part, index) => part === searched[index]) && (
        <Search run={run} settings={{ inputs, waveSize }} />
      )}
      <Verdict run={run} />
      <div class="run-columns">
        <div class="stack run-output" aria-busy={execution.loading}>
          <Answer query={execution}>
            {(value) => (
              <>
                <Remarks execution={value} />
                {thread ? (
                  <Accesses run={run} execution={value} thread={thread} />
                ) : (
                  <Buffers buffers={value.buffers} />
                )}
              </>
            )}
          </Answer>
        </div>
        {given === undefined && <Inputs defaults={defaults.value} />}
      </div>
    </div>
  );
}

const pane: Pane = {
  id: 'run',
  title: 'Run',
  available: mayCompute,
  component: RunPane,
};

export default pane;
