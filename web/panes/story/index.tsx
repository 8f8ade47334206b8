// One resource's story. Each entry jumps to its step and lights its lines.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  followResources,
  resourceUses,
  type EventKind,
  type Run,
  type Story,
  type StoryEntry,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { highlight, selectedResource, selectStep, stepIndex, useQuery } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import './story.css';

const titles: Record<EventKind, string> = {
  declared: 'Declared',
  created: 'Handle created',
  accessed: 'Accessed',
  forwarded: 'Forwarded',
  bound: 'Given a register',
  recorded: 'Recorded',
  lowered: 'Lowered',
  unused: 'Unused',
  removed: 'Removed',
};

/** The input is no step of its own: it is the old side of the first step's diff. */
function shownStep({ step }: StoryEntry): number {
  return Math.max(step, 0);
}

function jumpTo(entry: StoryEntry): void {
  const { step, ir, irBefore, source } = entry;
  selectStep(shownStep(entry));
  highlight('story', { ...(step < 0 ? { irBefore: ir } : { ir, irBefore }), source, reveal: true });
}

function Timeline({ run, story }: { run: Run; story: Story }): VNode {
  const step = stepIndex.value;
  const [picked, setPicked] = useState<StoryEntry>();
  const current =
    picked && story.entries.includes(picked) && shownStep(picked) === step ? picked : undefined;

  // Between entries, every line that has to do with the resource is lit.
  useQuery(
    (signal) =>
      current
        ? undefined
        : resourceUses(run, step, signal).then((resources) => {
            const uses = resources
              .filter(({ label }) => label === story.name)
              .flatMap((one) => one.uses);
            if (!signal.aborted) highlight('story', { ir: uses.map((use) => use.irLine) });
          }),
    [run, story, step, current],
  );
  useEffect(() => () => highlight('story'), []);

  return (
    <ol
      class={`story-timeline ${story.class.toLowerCase()}`}
      aria-label={`The story of ${story.name}`}
    >
      {story.entries.map((entry, index) => (
        <li key={index} class={shownStep(entry) <= step ? 'story-past' : ''}>
          <button
            type="button"
            aria-current={(current ? entry === current : shownStep(entry) === step) && 'step'}
            onClick={() => {
              setPicked(entry);
              jumpTo(entry);
            }}
          >
            <strong>{titles[entry.kind]}</strong>
            <span class="story-text">{entry.text}</span>
            <code class="muted">{run.trace.steps[entry.step]?.pass ?? 'input'}</code>
          </button>
        </li>
      ))}
    </ol>
  );
}

function Stories({ run, stories }: { run: Run; stories: Story[] }): VNode {
  const name = selectedResource.value ?? stories[0]?.name;
  // Two resources can share a name, as they do in two namespaces.
  const chosen = stories.filter((story) => story.name === name);
  const names = [...new Map(stories.map((story) => [story.name, story.class]))];
  const failed = run.trace.steps.find((step) => step.failed);
  if (stories.length === 0) return <p class="empty">This run has no resources.</p>;
  return (
    <div class="story">
      <div class="story-names" role="group" aria-label="Resources">
        {names.map(([one, kind]) => (
          <button
            key={one}
            type="button"
            class={`button small quiet ${kind.toLowerCase()}`}
            aria-pressed={one === name}
            onClick={() => (selectedResource.value = one)}
          >
            <span class="mono">{one}</span>
            <span class="chip">{kind}</span>
          </button>
        ))}
      </div>
      <div class="stack">
        {chosen.map((story, index) => (
          <Timeline key={index} run={run} story={story} />
        ))}
        {chosen.length === 0 && <p class="empty">This run has no resource {name}. Pick another.</p>}
        {failed && (
          <p class="muted">
            The run stopped in <code>{failed.pass}</code>.
          </p>
        )}
      </div>
    </div>
  );
}

function StoryPane({ run }: PaneProps): VNode {
  // The answer keeps its run, as it stays on show while the next is worked out.
  const answer = useQuery(
    async (signal) => ({ run, stories: await followResources(run, signal) }),
    [run],
  );
  return <Answer query={answer}>{(value) => <Stories {...value} />}</Answer>;
}

export default {
  id: 'story',
  title: 'Story',
  component: StoryPane,
} satisfies Pane;
