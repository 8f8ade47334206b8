// Steps one pixel, vertex or thread forward and back, and shows its values in the editors.

import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  debug,
  Timeline,
  type Debugged,
  type Execution,
  type Run,
  type TracePoint,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Icon, type IconName } from '../../components/Icon.tsx';
import { Notice } from '../../components/Notice.tsx';
import { hasPicture, runSettings, save, saved } from '../../session/run-settings.ts';
import { highlight, stepIndex, useQuery } from '../../state/index.ts';
import { Accesses, Reached } from './Accesses.tsx';
import { laneNames, laneOf, LanePicker } from './Lane.tsx';
import { Remarks } from './Remarks.tsx';

const longestNote = 120;
const cut = (text: string): string =>
  text.length > longestNote ? `${text.slice(0, longestNote)}…` : text;

function light(timeline: Timeline, point: TracePoint): void {
  const line = timeline.placeOf(point.moment)?.irLine;
  const visit = timeline.trace.visits[point.visit];
  highlight('debugger', {
    ir: line ? [line] : [],
    source: visit ? [visit] : [],
    reveal: true,
    irNotes: new Map([...timeline.irValues(point)].map(([at, value]) => [at, `→ ${cut(value)}`])),
    sourceNotes: timeline.lineValues(point).map(({ file, line, variables }) => ({
      file,
      line,
      text: cut(variables.map(({ name, value }) => `${name} = ${value}`).join(', ')),
    })),
  });
}

interface MovesProps {
  timeline: Timeline;
  point: TracePoint;
  onMove: (point: TracePoint) => void;
}

function Moves({ timeline, point: { moment, visit }, onMove }: MovesProps): VNode {
  const { end } = timeline;
  const move = (label: string, icon: IconName, can: boolean, to: () => TracePoint): VNode => (
    <button
      type="button"
      class="button small"
      aria-label={label}
      title={label}
      aria-disabled={!can}
      onClick={() => can && onMove(to())}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="row run-moves">
      {end.visit >= 0 && (
        <span class="row">
          {move('Previous line', 'up', visit > 0, () => timeline.atVisit(visit - 1))}
          {move('Next line', 'down', visit < end.visit, () => timeline.atVisit(visit + 1))}
          <span data-debug="line">Line {timeline.trace.visits[visit]?.line}</span>
        </span>
      )}
      <span class="row">
        {move('Previous instruction', 'left', moment > 0, () => timeline.atMoment(moment - 1))}
        {move('Next instruction', 'right', moment < end.moment, () =>
          timeline.atMoment(moment + 1),
        )}
        <input
          type="range"
          aria-label="Instruction"
          min={0}
          max={end.moment}
          value={moment}
          onInput={(event) => onMove(timeline.atMoment(event.currentTarget.valueAsNumber))}
        />
        <span class="muted">
          {moment + 1} of {end.moment + 1} instructions
        </span>
      </span>
    </div>
  );
}

function Variables({ timeline, point }: Omit<MovesProps, 'onMove'>): VNode | null {
  const variables = timeline.variables(point);
  if (variables.length === 0) return null;
  const justSet = timeline.trace.visits[point.visit]?.variables ?? [];
  return (
    <div class="run-variables">
      <h3>
        Variables of {variables[0]?.function}{' '}
        <span class="muted">as Clang’s first IR computes them</span>
      </h3>
      <dl class="mono">
        {variables.map((variable) => (
          <div
            key={variable.name}
            data-variable={variable.name}
            class={justSet.includes(variable) ? 'is-changed' : ''}
          >
            <dt>
              <span class="muted">{variable.type}</span> {variable.name}
            </dt>
            <dd>{variable.value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

interface Answered {
  run: Run;
  step: number;
  debugged: Debugged;
}

function Session({ run, step, debugged }: Answered): VNode {
  const timeline = useMemo(() => new Timeline(debugged.trace), [debugged]);
  // The link keeps only the source line, which means the same at every step.
  const [exact, setExact] = useState<{ of: Timeline; stop: string; point: TracePoint }>();
  const { stop } = saved.value;
  const isExact = exact?.of === timeline && exact.stop === JSON.stringify(stop ?? null);
  const point = isExact ? exact.point : stop ? timeline.atStop(stop) : timeline.end;
  const onMove = (next: TracePoint): void => {
    save({ stop: timeline.stopOf(next) });
    setExact({ of: timeline, stop: JSON.stringify(saved.peek().stop ?? null), point: next });
  };
  const isCurrent = step === stepIndex.value;
  useEffect(() => {
    if (isCurrent) light(timeline, point);
    return (): void => highlight('debugger');
  }, [timeline, point.moment, point.visit, isCurrent]);

  const { accesses, draw, stage, trace } = debugged;
  const here = accesses.filter(({ moment = 0 }) => moment === point.moment);
  const lit = here.length > 0 ? here : accesses.filter(({ moment = 0 }) => moment < point.moment);
  return (
    <>
      <Remarks execution={debugged} />
      <div class="row">
        <LanePicker execution={debugged} />
        {trace.moments.length > 0 && <Moves timeline={timeline} point={point} onMove={onMove} />}
      </div>
      {draw?.pixel === 'dropped' && (
        <Notice>This pixel is discarded, or fails the depth test.</Notice>
      )}
      {trace.truncated && <Notice>It runs on beyond what the debugger keeps.</Notice>}
      {trace.moments.length === 0 ? (
        <p class="empty">
          {draw?.pixel === 'uncovered'
            ? 'No triangle covers this pixel.'
            : `The shader does not run for this ${laneNames[stage]}.`}
        </p>
      ) : (
        <>
          <div class="run-columns">
            <Variables timeline={timeline} point={point} />
            <Reached run={run} execution={debugged} lit={lit} />
          </div>
          <Accesses
            execution={debugged}
            selected={here}
            onSelect={({ moment = 0 }) => onMove(timeline.atMoment(moment))}
          />
        </>
      )}
    </>
  );
}

export function Debugger({ run, stage }: { run: Run; stage: Execution['stage'] }): VNode {
  const [step, settings, lane] = [stepIndex.value, runSettings.value, laneOf(stage, saved.value)];
  const options = { ...settings, ...lane, pictures: hasPicture.value };
  const query = useQuery(
    async (signal): Promise<Answered> => ({
      run,
      step,
      debugged: await debug(run, step, { ...options, signal }),
    }),
    [run, step, settings, JSON.stringify(lane)],
  );
  return (
    <div class="stack run-output run-debugger" aria-busy={query.loading}>
      <Answer query={query}>{(answer) => <Session {...answer} />}</Answer>
    </div>
  );
}
