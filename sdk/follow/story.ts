// Each resource's story: the steps at which something happened to it.

import type { ResourceClass } from '../../schema/bindings.ts';
import type { SourcePlace } from '../../schema/places.ts';
import type { Use, UsedResource } from '../../schema/uses.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { sampleSteps } from '../core/sampling.ts';
import { unplacedTables } from '../tables/inspect.ts';
import { askAboutStep } from './ask.ts';
import { eventsBetween, removal, stateOf, type EventKind, type ResourceEvent } from './events.ts';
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

function family(resource: UsedResource): string {
  return `${resource.class} ${resource.fromHeap ? 'heap' : resource.space} ${resource.name}`;
}

/** The same at every step, except where the resource is given its register. */
function identity(resource: UsedResource): string {
  return `${resource.register ?? `queued ${resource.order}`} ${family(resource)}`;
}

function summarize(resources: UsedResource[] | undefined): string {
  return JSON.stringify(
    resources?.map((resource) => [identity(resource), stateOf(resource)]) ?? null,
  );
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
    source: [],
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

/** Source lines cost a second reading of a step, so only the steps that entries point into get one. */
async function placeEntries(
  run: Run,
  entries: StoryEntry[],
  origins: Map<StoryEntry, number>,
  signal?: AbortSignal,
): Promise<void> {
  // Whoever reads the stories is likely to ask for the result's lines next.
  run.foresee([...entries.map((entry) => origins.get(entry) ?? -1), run.trace.steps.length - 1]);
  const usesByStep = new Map<number, Map<number, Use>>();
  for (const entry of entries) {
    const step = origins.get(entry) ?? -1;
    if (!usesByStep.has(step)) {
      const uses = (await resourceUses(run, step, signal)).flatMap((each) => each.uses);
      usesByStep.set(step, new Map(uses.map((use) => [use.irLine, use])));
    }
    const lines = entry.ir.length > 0 ? entry.ir : entry.irBefore;
    entry.source = sourceLines(lines.flatMap((line) => usesByStep.get(step)?.get(line) ?? []));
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
  // A step has none if its text is not IR.
  const take = (step: number): Promise<UsedResource[] | undefined> =>
    unlessRefused(askAboutStep(run, 'resource-uses', step, { signal }));
  const origins = new Map<StoryEntry, number>();
  let earlier = -1;
  for await (const { step, value: resources } of sampleSteps(run, take, summarize)) {
    if (!resources) continue;
    const enter = (event: ResourceEvent): StoryEntry => {
      const entry = toEntry(event, step);
      origins.set(entry, entry.ir.length > 0 ? step : earlier);
      return entry;
    };
    followRegisters(threads, resources);
    for (const thread of threads.values()) thread.ending ??= enter(removal(thread.latest));
    for (const resource of resources) {
      const known = threads.get(identity(resource));
      const story = known?.story ?? { name: '', class: resource.class, entries: [] };
      if (!known) stories.push(story);
      story.name = resource.label;
      story.entries.push(...eventsBetween(known?.latest, resource).map(enter));
      threads.set(identity(resource), { story, latest: resource });
    }
    earlier = step;
  }
  for (const { story, ending } of threads.values()) if (ending) story.entries.push(ending);
  await placeEntries(
    run,
    stories.flatMap(({ entries }) => entries),
    origins,
    signal,
  );
  for (const story of stories) await placeDeclaration(run, story, signal);
  return stories;
}
