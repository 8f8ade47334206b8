// What happened to a resource between two steps, in words.

import type { Progress, Use, UsedResource } from '../../schema/uses.ts';
import { usesAs } from './uses.ts';

export type EventKind =
  | 'declared'
  | 'created'
  | 'accessed'
  | 'forwarded'
  | 'bound'
  | 'recorded'
  | 'lowered'
  | 'unused'
  | 'removed';

export interface ResourceEvent {
  kind: EventKind;
  text: string;
  /** The lines to show, after the step and before it. */
  after?: Use[];
  before?: Use[];
}

const accesses = ['method', 'pointer', 'element', 'intrinsic', 'op'] as const;

const conjunction = new Intl.ListFormat('en-GB');

/** Such as "load.rawbuffer (2 calls) and store.rawbuffer". */
function listOperations(uses: Use[]): string {
  const counts = new Map<string, number>();
  for (const { shortName: name } of uses) {
    if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return conjunction.format(
    [...counts].map(([name, count]) => (count > 1 ? `${name} (${count} calls)` : name)),
  );
}

function placeOf({ registers, space }: UsedResource): string {
  return `${registers}${space === 0 ? '' : ` in space ${space}`}`;
}

function declaration(resource: UsedResource): string {
  const { count, kind } = resource;
  const what =
    count === 1 || resource.fromHeap
      ? `A ${kind}`
      : count === null
        ? `An unbounded array of ${kind}s`
        : `An array of ${count} ${kind}s`;
  const classed = ['SRV', 'UAV'].includes(resource.class) ? `${what} (${resource.class})` : what;
  if (resource.fromHeap) return `${classed}, from a descriptor heap.`;
  return `${classed}, ${resource.registers === null ? 'with no register yet' : `at ${placeOf(resource)}`}.`;
}

function firstAccess(resource: UsedResource): string {
  if (usesAs(resource, 'method').length > 0) return 'The code uses it through its methods.';
  return 'The code reads its members as if they were globals.';
}

function isLinked(resource: UsedResource | undefined): boolean {
  return resource?.uses.some(({ operation }) => operation === 'dx.op.createHandleForLib') ?? false;
}

/** Of a resource that keeps its register, `eventsBetween` has something to tell only if this differs. */
export function stateOf(resource: UsedResource): unknown {
  return [resource.progress, isLinked(resource)];
}

/** `before` is absent at the first step that has the resource. */
export function eventsBetween(
  before: UsedResource | undefined,
  after: UsedResource,
): ResourceEvent[] {
  const was: Partial<Progress> = before?.progress ?? {};
  const is = after.progress;
  const events: ResourceEvent[] = [];
  const add = (kind: EventKind, text: string, now: Use[], earlier: Use[] = []): void => {
    events.push({ kind, text, after: now, before: earlier });
  };
  const creations = usesAs(after, 'creation');
  const calls = usesAs(after, 'pointer', 'intrinsic');

  if (!before) {
    const globals = usesAs(after, 'global');
    add(
      'declared',
      declaration(after),
      is.created && globals.length > 0 ? globals : [...globals, ...creations],
    );
  }
  if (is.created && !was.created && !is.lowered) {
    const aside = after.fromHeap ? ', as LLVM has no call for a descriptor heap' : '';
    add('created', `Its handle comes from ${listOperations(creations)}${aside}.`, creations);
  }
  if (is.used && !is.exposed && !was.used)
    add('accessed', firstAccess(after), usesAs(after, ...accesses));
  if (calls.length > 0 && !was.exposed)
    add('accessed', `It is reached through ${listOperations(calls)}.`, [
      ...calls,
      ...usesAs(after, 'element'),
    ]);
  else if (calls.length > 0 && was.pointers && !is.pointers)
    add(
      'accessed',
      `Its pointers give way to ${listOperations(calls)}.`,
      calls,
      usesAs(before, 'pointer', 'element'),
    );
  if (before && is.direct && !was.direct && usesAs(before, 'handle-load').length > 0)
    add(
      'forwarded',
      'Its handle is no longer loaded from memory: each access takes it from the call that created it.',
      [...creations, ...calls],
      usesAs(before, 'handle-load'),
    );
  if (was.used && !is.used)
    add('unused', 'Its last access is gone.', [], usesAs(before, ...accesses));
  if (before?.register === null && after.register !== null)
    add(
      'bound',
      `It gets ${placeOf(after)}, the first free range that fits.`,
      creations,
      usesAs(before, 'creation'),
    );
  if (is.recorded && !was.recorded)
    add(
      'recorded',
      `It is written into dx.resources, ${after.registers === null ? 'with no register' : `at ${placeOf(after)}`}.`,
      usesAs(after, 'record'),
    );
  if (is.lowered && !was.lowered) {
    const ops = usesAs(after, 'creation', 'op');
    add('lowered', `It is now ${listOperations(ops)}.`, ops);
  }
  if (was.lowered && isLinked(after) && !isLinked(before)) {
    const open = after.register === null ? ' Its register is left to the linker.' : '';
    add(
      'lowered',
      `As this is a library, its handle now comes from its variable, through dx.op.createHandleForLib.${open}`,
      [...creations, ...usesAs(after, 'record')],
      before && usesAs(before, 'creation'),
    );
  }
  return events;
}

export function removal({ progress, fromHeap, uses }: UsedResource): ResourceEvent {
  const text = progress.used
    ? `It is gone${fromHeap ? '' : ' from the bindings'}, along with its last access.`
    : `Nothing uses it, so it is removed${fromHeap ? '' : ': it takes no register and gets no record'}.`;
  return { kind: 'removed', text, before: uses };
}
