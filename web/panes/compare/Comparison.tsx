// Two runs side by side: where they part, how their tables differ, and their steps aligned.

import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import {
  compareInFull,
  compareRuns,
  runSettingsFromJson,
  type Run,
  type Step,
  type StepPair,
  type TableDifference,
} from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { Notice } from '../../components/Notice.tsx';
import { TableHead } from '../../components/TableHead.tsx';
import { extras, selectStep, stepIndex, useQuery } from '../../state/index.ts';
import { against } from '../../editor/sides.ts';
import { Results } from './Results.tsx';

function effectOf(step: Step | undefined): string {
  if (!step) return 'not run';
  if (step.failed) return 'failed';
  return step.changed ? `+${step.added} −${step.removed}` : 'no change';
}

/** The last step of one side at or before a row. */
function reached(pairs: StepPair[], row: number, side: 'a' | 'b'): number {
  return pairs.findLast((pair, at) => at <= row && pair[side] !== null)?.[side] ?? -1;
}

function Head({ first }: { first: string }): VNode {
  return <TableHead columns={[first, 'Pinned', 'Current']} />;
}

function Differences({ rows }: { rows: TableDifference[] }): VNode {
  if (rows.length === 0) return <p class="empty">The bindings, cbuffers and flags end the same.</p>;
  return (
    <table class="table" aria-label="Differences of the tables">
      <Head first="At the end" />
      <tbody>
        {rows.map(({ table, name, a, b }) => (
          <tr key={table + name}>
            <th scope="row">
              {name} <span class="chip">{table}</span>
            </th>
            <td>{a ?? 'absent'}</td>
            <td>{b ?? 'absent'}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function firstProblem({ trace: { failure, diagnostics } }: Run): string {
  return (failure ?? diagnostics.find(({ severity }) => severity === 'error'))?.message ?? '';
}

function NoIR({ a, b }: { a: Run; b: Run }): VNode {
  return (
    <>
      <Notice kind="warning">
        Both runs fail before there is any IR, so there is nothing to compare.
      </Notice>
      <table class="table" aria-label="Why the runs fail">
        <Head first="At the end" />
        <tbody>
          <tr>
            <th scope="row">First error</th>
            <td>{firstProblem(a)}</td>
            <td>{firstProblem(b)}</td>
          </tr>
        </tbody>
      </table>
    </>
  );
}

/** For two runs whose steps never part. */
function Agreement({ a, b }: { a: Run; b: Run }): VNode {
  if (a.trace.output !== b.trace.output)
    return (
      <Notice kind="warning">
        The two runs end with different IR, but agree at each step that both have.
      </Notice>
    );
  const failing = [a, b].filter(({ trace }) => trace.status !== 'ok');
  if (!failing[0])
    return <Notice kind="ok">The two runs have the same IR after every step.</Notice>;
  const who = failing[1] ? 'both fail' : `the ${failing[0] === a ? 'pinned' : 'current'} run fails`;
  return (
    <Notice kind="warning">
      The runs agree until {who}: {firstProblem(failing[0])}
    </Notice>
  );
}

export function Comparison({ a, b }: { a: Run; b: Run }): VNode {
  const quick = useMemo(() => compareRuns(a, b), [a, b]);
  const settings = extras.value.run;
  const answer = useQuery(
    async (signal) => ({
      quick,
      full: await compareInFull(a, b, { ...runSettingsFromJson(settings), signal }),
    }),
    [quick, settings],
  );
  const full = answer.value?.quick === quick ? answer.value.full : undefined;
  const [{ steps, madeIR, tables }, { parting }] = [quick, full ?? quick];
  const byMilestone = steps.some(({ milestone }) => milestone);
  const [across, setAcross] = useState(true);
  const [picked, setPicked] = useState(-1);
  const index = stepIndex.value;
  // A row that only the pinned run has is shown beside the current run's step before it.
  const row =
    steps[picked] && reached(steps, picked, 'b') === index
      ? picked
      : steps.findIndex((pair) => pair.b !== null && pair.b >= index);

  useEffect(() => {
    const step = reached(steps, row, 'a');
    const label = `the pinned run after ${a.trace.steps[step]?.id ?? 'its input'}`;
    against.value = across ? { run: a, step, label } : undefined;
    return () => void (against.value = undefined);
  }, [a, steps, row, across]);

  const choose = (at: number): void => {
    setPicked(at);
    selectStep(Math.max(0, reached(steps, at, 'b')));
  };
  const rows = steps.map((pair, at) => {
    const [left, right] = [a.trace.steps[pair.a ?? -1], b.trace.steps[pair.b ?? -1]];
    return { at, left, right, id: pair.milestone ?? (left ?? right)?.id };
  });
  const acted = (step?: Step): boolean => Boolean(step?.changed || step?.failed);
  const shown = rows.filter(
    ({ at, left, right }) => byMilestone || acted(left) || acted(right) || at === parting,
  );
  const tell = byMilestone
    ? (step?: Step): string => (step ? `up to ${step.pass}` : 'none')
    : effectOf;

  const unknown = [a, b].find(
    ({ trace }, side) => !madeIR[side ? 'b' : 'a'] || trace.status === 'limit' || trace.tablesNote,
  );

  if (!madeIR.a && !madeIR.b) return <NoIR a={a} b={b} />;
  return (
    <>
      {byMilestone ? (
        <Notice>
          The two compilers have different passes, so the runs are aligned by milestone.
        </Notice>
      ) : parting === null ? (
        <Agreement a={a} b={b} />
      ) : (
        <Notice kind="warning" actions={<Action onClick={() => choose(parting)}>Show it</Action>}>
          The runs part at <strong>{rows[parting]?.id}</strong>.
        </Notice>
      )}
      <div class="compare-columns">
        <div>
          <table class="table" aria-label="Aligned steps">
            <Head first="Step" />
            <tbody>
              {shown.map(({ at, id, left, right }) => (
                <tr key={at} class={at === row ? 'is-selected' : ''}>
                  <th scope="row">
                    <button type="button" class="link" onClick={() => choose(at)}>
                      {id}
                    </button>{' '}
                    {at === parting && <span class="chip warning">they part</span>}
                  </th>
                  <td>{tell(left)}</td>
                  <td>{tell(right)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="empty" hidden={byMilestone}>
            {rows.length - shown.length} more steps changed nothing in either run.
          </p>
        </div>
        <div class="stack">
          <label class="field">
            <input type="checkbox" checked={across} onChange={() => setAcross(!across)} />
            In the diff, show the pinned run against the current one
          </label>
          {unknown ? (
            <p class="empty">
              The {unknown === a ? 'pinned' : 'current'} run has no tables to compare.
            </p>
          ) : (
            <Differences rows={tables} />
          )}
          <Results a={a} b={b} full={full} />
        </div>
      </div>
    </>
  );
}
