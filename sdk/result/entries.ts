// The other entry points of a run's file.

import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import type { EntryPoint, Trace } from '../core/trace.ts';

/** An entry point, compiled. */
export interface CompiledEntry {
  entry: EntryPoint;
  trace: Trace;
  /** If stock LLVM finishes without the inputs or outputs: the run with `--repair`, which has them. */
  repaired?: Trace;
}

const stages: Record<string, string> = {
  vs: 'vertex',
  hs: 'hull',
  ds: 'domain',
  gs: 'geometry',
  ps: 'pixel',
  as: 'amplification',
  ms: 'mesh',
  cs: 'compute',
};

/** Those that are compiled on their own, in the file's order. The run's own is among them, whatever it looks like. */
export function entryPointsOf({ trace: { options } }: Run): EntryPoint[] {
  if (options?.language !== 'hlsl') return [];
  const { entryPoints, entry, profile, file } = options;
  const byName = new Map(
    entryPoints.filter((one) => !one.profile.startsWith('lib')).map((one) => [one.name, one]),
  );
  const stage = stages[profile?.split('_')[0] ?? ''];
  const name = entry ?? 'main';
  if (stage && profile)
    byName.set(name, { file, line: 1, ...byName.get(name), name, stage, profile });
  return [...byName.values()];
}

export function isEntryOf({ options }: Trace, { name, profile }: EntryPoint): boolean {
  return name === (options?.entry ?? 'main') && profile === options?.profile;
}

/** The profile of `entry` with the run's shader model, if its stage exists in that. */
function profileFor(trace: Trace, { profile, stage }: EntryPoint): string {
  const minor = /_6_(\d+)$/.exec(trace.options?.profile ?? '')?.[1];
  const least = stage === 'mesh' || stage === 'amplification' ? 5 : 0;
  return minor === undefined
    ? profile
    : `${profile.split('_')[0]}_6_${Math.max(Number(minor), least)}`;
}

/** The run's request, for another entry point. An edit of the IR is not for that. */
export function entryRequest(
  run: Pick<Run, 'request' | 'trace'>,
  entry: EntryPoint,
): CompileRequest {
  const args = (run.request.args ?? []).filter((arg) => !/^--(continue|after)=/.test(arg));
  return { ...run.request, args: [...args, '-T', profileFor(run.trace, entry), '-E', entry.name] };
}

/** LLVM checks the root signature and overlaps in this pass, when the tables are settled. */
export const checkingPass = 'dxil-post-optimization-validation';

/** Stock LLVM leaves dummy accesses in place of some inputs and outputs, and drops others without a trace. */
export function lacksSignatures({ signatures, defects }: Trace): boolean {
  return (
    Boolean(signatures?.dummyAccesses) ||
    defects.some(({ id, repaired }) => !repaired && /^dropped-(in|out)puts$/.test(id))
  );
}

/** The run's own entry point is not compiled again, unless its signatures are missing. */
export async function compileEntry(
  run: Pick<Run, 'request' | 'trace'>,
  entry: EntryPoint,
  engine: Engine,
  signal?: AbortSignal,
): Promise<CompiledEntry> {
  const request = entryRequest(run, entry);
  const compile = async (...more: string[]): Promise<Trace> => {
    const args = [...(request.args ?? []), ...more];
    return (await engine.compile({ ...request, args }, { signal, lines: false })).trace;
  };
  const isOwn = isEntryOf(run.trace, entry) && run.trace.signatures !== undefined;
  const trace = isOwn ? run.trace : await compile();
  if (!lacksSignatures(trace) || trace.compiler || request.args?.includes('--stock'))
    return { entry, trace };
  if (trace.status === 'ok') return { entry, trace, repaired: await compile('--repair') };
  if (trace.steps.at(-1)?.pass !== checkingPass) return { entry, trace };
  // The extensions failed there too, so this is the stock run, which has no signatures.
  const { signatures } = await compile(`--skip=${checkingPass}`);
  return { entry, trace: { ...trace, signatures } };
}
