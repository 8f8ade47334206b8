// One source line's instructions after each milestone, side by side.

import type { VNode } from 'preact';
import {
  followLine,
  type LineAtMilestone,
  type Run,
  type SourcePlace,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { useInSight } from '../../components/in-sight.ts';
import {
  chosenLine,
  milestoneAt,
  plain,
  selectMilestone,
  stepIndex,
  useQuery,
} from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import './line.css';

// An unrolled loop can give one line thousands.
const mostInstructions = 200;

function textOf({ instructions }: LineAtMilestone): string[] {
  return instructions.flatMap((one) => (plain.value ? (one.plain ?? []) : one.exact));
}

function Columns({ stages, place }: { stages: LineAtMilestone[]; place: SourcePlace }): VNode {
  const current = milestoneAt(stepIndex.value)?.id;
  const box = useInSight('li:has([aria-current=true]) button', [current, stages]);
  const texts = stages.map(textOf);
  if (texts.every((lines) => lines.length === 0))
    return <p class="empty">No instruction is known to come from this line.</p>;
  return (
    <div ref={box} class="line-scroll" tabIndex={0} role="group" aria-label="Milestones">
      <ol class="line-stages">
        {stages.map(({ milestone }, index) => {
          const lines = texts[index] ?? [];
          const isSame = lines.length > 0 && lines.join('\n') === texts[index - 1]?.join('\n');
          const more = lines.length - mostInstructions;
          return (
            <li key={milestone.id} data-milestone={milestone.id}>
              <button
                type="button"
                class="button small quiet"
                aria-current={milestone.id === current}
                onClick={() => {
                  selectMilestone(milestone);
                  chosenLine.value = { place, reveal: 'ir' };
                }}
              >
                {milestone.title}
              </button>
              {isSame || lines.length === 0 ? (
                <p class="muted">{isSame ? 'The same' : 'Nothing'}</p>
              ) : (
                <pre class="code">
                  {lines.slice(0, mostInstructions).join('\n')}
                  {more > 0 && `\n… and ${more} more`}
                </pre>
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}

function sourceOf({ request }: Run, { file, line }: SourcePlace): string {
  const { content } = request.files.find(({ name }) => name === file) ?? {};
  return typeof content === 'string' ? (content.split('\n', line)[line - 1]?.trim() ?? '') : '';
}

function Line({ run }: PaneProps): VNode {
  const place = chosenLine.value?.place;
  const answer = useQuery(
    (signal) => place && followLine(run, place, signal).then((stages) => ({ stages, place })),
    [run, place?.file, place?.line],
  );
  if (!place)
    return <p class="empty">Click a source line to see its instructions at each milestone.</p>;
  return (
    <Answer query={answer}>
      {(value) => (
        <div class="line-pane">
          <p class="line-source">
            <span class="muted">
              {value.place.file}:{value.place.line}
            </span>{' '}
            <code>{sourceOf(run, value.place)}</code>
          </p>
          <Columns {...value} />
        </div>
      )}
    </Answer>
  );
}

export default {
  id: 'line',
  title: 'Source line',
  available: ({ trace }) =>
    ['hlsl', 'ir'].includes(trace.options?.language ?? '') &&
    !trace.compiler?.recorded &&
    (trace.compiler?.kind ?? 'clang') === 'clang',
  component: Line,
} satisfies Pane;
