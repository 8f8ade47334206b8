// The control-flow graph of a function at the selected step, with what the step added and removed.

import type { RefObject, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { controlFlow, type ControlFlow } from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { Answer } from '../../components/Answer.tsx';
import { useInSight } from '../../components/in-sight.ts';
import { Notice } from '../../components/Notice.tsx';
import { focusedFunction } from '../../editor/sides.ts';
import { extras, highlight, milestone, setExtra, step } from '../../state/index.ts';
import { stepBefore, stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { isTooLarge, layOut, type Drawing } from './layout.ts';
import { Picture } from './Picture.tsx';
import './graph.css';

function Counts({ flow }: { flow: ControlFlow }): VNode {
  const count = (...changes: string[]): string =>
    (['block', 'edge'] as const)
      .map((noun) => {
        const { length } = flow[`${noun}s`].filter(({ change }) => changes.includes(change));
        return length === 0 ? '' : `${length} ${noun}${length === 1 ? '' : 's'}`;
      })
      .filter(Boolean)
      .join(', ');
  const [added, removed] = [count('added'), count('removed')];
  return (
    <>
      <span class="muted">{count('kept', 'added')}</span>
      {added && <span class="chip ok">+ {added}</span>}
      {removed && <span class="chip error">− {removed}</span>}
      {!added && !removed && <span class="chip">no block or edge changed</span>}
    </>
  );
}

/** A graph runs along the longer side of its box. */
function useIsFlat(box: RefObject<HTMLElement | null>): boolean {
  const [isFlat, setFlat] = useState(true);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setFlat(entry.contentRect.width > 2 * entry.contentRect.height);
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return isFlat;
}

function Canvas(props: { flow: ControlFlow; drawing: Drawing; fitted: boolean }): VNode {
  const box = useInSight('.graph-block:not(.graph-kept)', [props.drawing, props.fitted]);
  return (
    <div ref={box} class="graph-canvas">
      <Picture {...props} />
    </div>
  );
}

function Graph({ run }: PaneProps): VNode {
  const [index, before] = [stepIndex.value, stepBefore.value];
  const chosen = typeof extras.value.graph === 'string' ? extras.value.graph : '';
  const name = chosen || focusedFunction.value || (milestone.value ? '' : step.value?.unit) || '';
  const [fitted, setFitted] = useState(false);
  const [patient, setPatient] = useState(false);
  const box = useRef<HTMLDivElement>(null);
  const across = useIsFlat(box);
  useEffect(() => () => highlight('graph'), []);

  const graph = useQuery(
    async (signal) => {
      const flow = await controlFlow(run, index, { name, before, signal });
      const drawn = flow.name !== null && (patient || !isTooLarge(flow));
      return { flow, drawing: drawn ? await layOut(flow, across, signal) : undefined };
    },
    [run, index, before, name, across, patient],
  );
  // Source lines take a second run, which the picture does not wait for.
  const shown = graph.loading ? undefined : graph.value;
  const { value: located } = useQuery(
    (signal) =>
      shown?.drawing &&
      controlFlow(run, index, { name, before, lines: true, signal }).then((flow) => ({
        shown,
        flow,
      })),
    [shown],
  );

  return (
    <div ref={box} class="graph" aria-busy={graph.loading}>
      <Answer query={graph}>
        {({ flow, drawing }) =>
          flow.name === null ? (
            <p class="empty">There is no function at this step.</p>
          ) : (
            <>
              <div class="row">
                <select
                  class="input graph-function"
                  aria-label="Function to draw"
                  value={chosen === flow.name ? chosen : ''}
                  onChange={({ currentTarget }) =>
                    setExtra('graph', currentTarget.value || undefined)
                  }
                >
                  <option value="">
                    auto
                    {chosen !== flow.name &&
                      `: ${flow.functions.find((each) => each.name === flow.name)?.title}`}
                  </option>
                  {flow.functions.map((each) => (
                    <option key={each.name} value={each.name}>
                      {each.title}
                    </option>
                  ))}
                </select>
                <Counts flow={flow} />
                {drawing && (
                  <button
                    type="button"
                    class="button small quiet graph-fit"
                    aria-pressed={fitted}
                    onClick={() => setFitted(!fitted)}
                  >
                    Fit
                  </button>
                )}
              </div>
              {drawing ? (
                <Canvas
                  flow={located && located.shown === shown ? located.flow : flow}
                  drawing={drawing}
                  fitted={fitted}
                />
              ) : (
                <Notice
                  actions={!patient && <Action onClick={() => setPatient(true)}>Draw it</Action>}
                >
                  {patient ? 'Laying it out…' : 'A graph of this size takes a while to lay out.'}
                </Notice>
              )}
            </>
          )
        }
      </Answer>
    </div>
  );
}

export default { id: 'graph', title: 'Control flow', component: Graph } satisfies Pane;
