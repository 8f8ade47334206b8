// The resources that are declared and not in the result, each with the step that dropped it.

import type { UnusedResource } from '../../schema/buffers.ts';
import type { Declaration } from '../../schema/declarations.ts';
import type { Run } from '../core/run.ts';
import { hasIR, unplacedTables } from './inspect.ts';
import { removedLater } from './removals.ts';

/** The engine has told which step dropped each, so this asks it nothing. */
function unusedInSource({ trace }: Run, declarations: Declaration[]): UnusedResource[] {
  const bound = new Set(trace.bindings.map(({ name }) => name));
  const droppers = new Map(
    trace.steps.flatMap((step) => (step.dropped ?? []).map((name) => [name, step] as const)),
  );
  return declarations.flatMap(({ name, class: kind, type, file, line }) => {
    if (!kind || bound.has(name)) return [];
    const { pass = 'clang-codegen', id = pass } = droppers.get(name) ?? {};
    return { name, class: kind, type, pass, step: id, file, line };
  });
}

/** IR declares a resource by making a handle to it, which may have no name. */
async function unusedInIR(run: Run, signal?: AbortSignal): Promise<UnusedResource[]> {
  const first = run.indexOf('dxstep-upgrade') ?? -1;
  const { bindings } = await unplacedTables(run, first, signal);
  if (bindings.length === run.trace.bindings.length) return [];
  return (await removedLater(run, first, signal)).flatMap(({ table, index, name, pass, step }) => {
    const binding = table === 'bindings' ? bindings[index] : undefined;
    return binding ? { name, class: binding.class, pass, step: run.trace.steps[step]!.id } : [];
  });
}

/** The Trace must have its tables by now. */
export async function findUnused(run: Run, signal?: AbortSignal): Promise<UnusedResource[]> {
  const { trace, declarations } = run;
  if (trace.tablesNote !== undefined || !hasIR(run, trace.steps.length - 1)) return [];
  if (!declarations) return trace.options?.language === 'container' ? [] : unusedInIR(run, signal);
  return unusedInSource(run, JSON.parse(new TextDecoder().decode(declarations)) as Declaration[]);
}
