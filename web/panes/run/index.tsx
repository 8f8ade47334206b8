// The pane that runs the shader at the selected step.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  drawsPicture,
  execute,
  givenInputs,
  inputsOf,
  mayCompute,
  stageOf,
  waveSizes,
  type Execution,
  type Run,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { frame } from '../../session/drawing.ts';
import { hasPicture, noLane, runSettings, save, saved } from '../../session/run-settings.ts';
import { stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { Buffers } from './Buffers.tsx';
import { Debugger } from './Debugger.tsx';
import { Inputs } from './Inputs.tsx';
import { laneNames } from './Lane.tsx';
import { Pictures } from './Pictures.tsx';
import { Remarks } from './Remarks.tsx';
import { Search } from './Search.tsx';
import { Verdict } from './Verdict.tsx';
import './run.css';

function Values({ run }: PaneProps): VNode {
  const [step, settings] = [stepIndex.value, runSettings.value];
  const execution = useQuery(
    (signal) => execute(run, step, { ...settings, signal }),
    [run, step, settings],
  );
  return (
    <div class="stack run-output" aria-busy={execution.loading}>
      <Answer query={execution}>
        {(value) => (
          <>
            <Remarks execution={value} />
            <Buffers buffers={value.buffers} />
          </>
        )}
      </Answer>
    </div>
  );
}

/** A library draws with its pixel shader. */
function stageToDebug(run: Run): Execution['stage'] {
  const stage = stageOf(run);
  return stage === 'compute' || stage === 'vertex' ? stage : hasPicture.value ? 'pixel' : 'compute';
}

function RunPane({ run }: PaneProps): VNode {
  const { waveSize, thread, pixel, vertex } = saved.value;
  const [settings, stage] = [runSettings.value, stageToDebug(run)];
  const defaults = useQuery((signal) => inputsOf(run, signal, settings), [run, settings]);
  const [searched, setSearched] = useState<unknown>();
  const [chosen, setChosen] = useState('Picture');
  const lane = `One ${laneNames[stage]}`;
  const views = [...(hasPicture.value ? ['Picture'] : []), 'Buffers', lane];
  const view =
    (thread ?? pixel ?? vertex) !== undefined ? lane : views.includes(chosen) ? chosen : 'Buffers';
  const show = (next: string): void => {
    if (next === view) return;
    if (next !== lane) {
      setChosen(next);
      return save(noLane);
    }
    const { drawing, coarse } = frame.peek();
    const middle = (side = 0): number => (side * coarse) >> 1;
    if (stage === 'pixel')
      save({ pixel: [middle(drawing?.picture?.width), middle(drawing?.picture?.height)] });
    else save(stage === 'vertex' ? { vertex: 0 } : { thread: [0, 0, 0] });
  };

  return (
    <div class="stack run-pane">
      <div class="row">
        <div class="row run-views" role="group" aria-label="Show">
          {views.map((name) => (
            <button
              key={name}
              type="button"
              class="button small"
              aria-pressed={name === view}
              onClick={() => show(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <label class="field">
          Wave size
          <select
            class="input"
            value={waveSize ?? 32}
            onChange={(event) => save({ waveSize: Number(event.currentTarget.value) })}
          >
            {waveSizes.map((size) => (
              <option key={size} value={size}>
                {size}
              </option>
            ))}
          </select>
        </label>
        <button type="button" class="button small run-find" onClick={() => setSearched(settings)}>
          Find the miscompile
        </button>
      </div>
      {searched === settings && <Search run={run} settings={settings} />}
      <Verdict run={run} />
      <div class="run-columns">
        {view === lane && <Debugger run={run} stage={stage} />}
        {view === 'Buffers' && <Values run={run} />}
        {view === 'Picture' && (
          <div class="stack run-output is-wide">
            <Pictures run={run} />
          </div>
        )}
        {givenInputs(run) === undefined && <Inputs defaults={defaults.value} />}
      </div>
    </div>
  );
}

const pane: Pane = {
  id: 'run',
  title: 'Run',
  available: (run) => mayCompute(run) || drawsPicture(run),
  component: RunPane,
};

export default pane;
