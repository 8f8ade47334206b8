// Each resource's story: the steps at which something happened to it.

import type { ResourceClass } from '../../schema/bindings.ts';
import type { SourcePlace } from '../../schema/places.ts';
import type { Use, UsedResource } from '../../schema/uses.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { unplacedTables } from '../tables/inspect.ts';
import { eventsBetween, removal, type EventKind, type ResourceEvent } from './events.ts';
import { resourceUses, sourceLines, usesAs } from './uses.ts';

export interface StoryEntry {
  kind: EventKind;
  text: string;
  /** An index into the Trace's steps; -1 is the input. */
  step: number;
  /** Lines of the text after the step, and of the text before it. */
  ir: number[];
  irBefore: number[];
  source: SourcePlace[];
}

export interface Story {
  /** Its name or, without one, its class and register. */
  name: string;
  class: ResourceClass;
  entries: StoryEntry[];
}

/** A step with its resources; without them if its text is not IR. */
interface Sample {
  step: number;
  resources: UsedResource[] | undefined;
}

function family(resource: UsedResource): string {
  return `${resource.class} ${resource.fromHeap ? 'heap' : resource.space} ${resource.name}`;
}

/** The same at every step, except where the resource is given its register. */
function identity(resource: UsedResource): string {
  return `${resource.register ?? `queued ${resource.order}`} ${family(resource)}`;
}

function summarize({ resources }: Sample): string {
  return JSON.stringify(
    resources?.map((resource) => [identity(resource), resource.progress]) ?? null,
  );
}

/**
 * Parsing every step of a large shader would take too long. So the resource passes are looked at, and
 * each stretch between them is halved only while its two ends differ.
 */
async function takeSamples(run: Run, signal?: AbortSignal): Promise<Sample[]> {
  const { steps } = run.trace;
  const changed = [-1, ...steps.flatMap((step, index) => (step.changed ? [index] : []))];
  const take = async (position: number): Promise<Sample> => {
    signal?.throwIfAborted();
    const step = changed[position] ?? -1;
    return { step, resources: await unlessRefused(resourceUses(run, step, signal)) };
  };
  // A resource can come and go between two steps that lack it, so the first IR is always looked at.
  const isLandmark = (step: number): boolean =>
    steps[step]?.resource || steps[step]?.stage === 'frontend' || steps[step]?.stage === 'upgrade';

  const between = async (
    low: number,
    first: Sample,
    high: number,
    last: Sample,
  ): Promise<Sample[]> => {
    if (high - low < 2) return [];
    const alike = summarize(first) === summarize(last);
    if (alike && !changed.slice(low + 1, high + 1).some(isLandmark)) return [];
    const middle = (low + high) >> 1;
    const sample = await take(middle);
    return [
      ...(await between(low, first, middle, sample)),
      sample,
      ...(await between(middle, sample, high, last)),
    ];
  };
  const end = changed.length - 1;
  const [first, last] = [await take(0), await take(end)];
  return end === 0 ? [first] : [first, ...(await between(0, first, end, last)), last];
}

interface Thread {
  story: Story;
  latest: UsedResource;
  /** Set while the resource is missing. It counts only if the resource never comes back. */
  ending?: StoryEntry;
}

function toEntry({ kind, text, after = [], before = [] }: ResourceEvent, step: number): StoryEntry {
  const lines = (uses: Use[]): number[] =>
    [...new Set(uses.map((use) => use.irLine))].sort((a, b) => a - b);
  return {
    kind,
    text,
    step,
    ir: lines(after),
    irBefore: lines(before),
    source: sourceLines(after.length > 0 ? after : before),
  };
}

function byCreation(a: UsedResource, b: UsedResource): number {
  return (usesAs(a, 'creation')[0]?.irLine ?? 0) - (usesAs(b, 'creation')[0]?.irLine ?? 0);
}

/** Files resources that have just been given a register under it. Their calls are replaced in place, so keep their order. */
function followRegisters(threads: Map<string, Thread>, resources: UsedResource[]): void {
  const present = new Set(resources.map(identity));
  const queues = new Map<string, Thread[]>();
  const waiting = [...threads.values()].filter(
    ({ latest, ending }) => latest.register === null && !ending && !present.has(identity(latest)),
  );
  for (const thread of waiting.sort((a, b) => byCreation(a.latest, b.latest)))
    queues.set(family(thread.latest), [...(queues.get(family(thread.latest)) ?? []), thread]);
  for (const resource of resources.toSorted(byCreation)) {
    const thread = threads.has(identity(resource))
      ? undefined
      : queues.get(family(resource))?.shift();
    if (!thread) continue;
    threads.delete(identity(thread.latest));
    threads.set(identity(resource), thread);
  }
}

/** The IR does not say where a resource was declared; the binding table does, for HLSL. */
async function placeDeclaration(
  run: Run,
  { name, entries: [entry] }: Story,
  signal?: AbortSignal,
): Promise<void> {
  if (!entry || run.trace.options?.language !== 'hlsl') return;
  const { bindings, heap = [] } = await unplacedTables(run, entry.step, signal);
  const { file, line } = [...bindings, ...heap].find((row) => row.name === name) ?? {};
  if (file && line) entry.source = [{ file, line }];
}

/**
 * The story of every resource that is in the IR at some step, in the order of the first table. Rejects with a
 * CommandError if the engine crashes on a step, as the step after it would get the blame for what it did.
 */
export async function followResources(run: Run, signal?: AbortSignal): Promise<Story[]> {
  const stories: Story[] = [];
  const threads = new Map<string, Thread>();
  for (const { step, resources } of await takeSamples(run, signal)) {
    if (!resources) continue;
    followRegisters(threads, resources);
    for (const thread of threads.values()) thread.ending ??= toEntry(removal(thread.latest), step);
    for (const resource of resources) {
      const known = threads.get(identity(resource));
      const story = known?.story ?? { name: '', class: resource.class, entries: [] };
      if (!known) stories.push(story);
      story.name = resource.label;
      story.entries.push(
        ...eventsBetween(known?.latest, resource).map((event) => toEntry(event, step)),
      );
      threads.set(identity(resource), { story, latest: resource });
    }
  }
  for (const { story, ending } of threads.values()) if (ending) story.entries.push(ending);
  for (const story of stories) await placeDeclaration(run, story, signal);
  return stories;
}
