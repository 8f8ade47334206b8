// Do some entry points make a pipeline: does each fit the next, and do all fit the root signature?

import type { Declared } from '../../schema/places.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import type { EntryPoint, Status } from '../core/trace.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import {
  checkingPass,
  compileEntry,
  entryPointsOf,
  lacksSignatures,
  type CompiledEntry,
} from './entries.ts';
import { checkResources, checkState, checkSubobjects, libraryOf } from './library.ts';
import { offerRoot } from './offer.ts';
import { registerDifferences, type RegisterDifference } from './registers.ts';
import { checkRoot, isSameRoot } from './root.ts';
import { compareStates } from './states.ts';
import { compareStages, type Fault } from './varyings.ts';

export interface LinkProblem extends Declared {
  kind: 'compile' | 'order' | 'state' | 'signature' | 'root-signature';
  /** The entry point at which it shows. */
  entry: string;
  /** The semantic, resource, flag, entry point or part of the state that it is about. */
  name: string;
  message: string;
}

export interface Linkage {
  ok: boolean;
  stages: { entry: string; stage: string; status: Status }[];
  problems: LinkProblem[];
  /** These are no problems, but the host has to know them. */
  registers: RegisterDifference[];
  /** The entry point whose root signature the stages were checked against; null if none has one. */
  rootSignatureOf: string | null;
  /** If none has one: a root signature that fits, as its string and as a `#define`. */
  suggestedRootSignature: { text: string; source: string } | null;
}

/** The stages that may come next after each. */
const followers: Record<string, string[]> = {
  vertex: ['hull', 'geometry', 'pixel'],
  hull: ['domain'],
  domain: ['geometry', 'pixel'],
  geometry: ['pixel'],
  amplification: ['mesh'],
  mesh: ['pixel'],
};

/** The stages of each kind of pipeline, in order. */
export const pipelineStages = [
  ['vertex', 'hull', 'domain', 'geometry', 'pixel'],
  ['amplification', 'mesh', 'pixel'],
  ['compute'],
];

/** A pipeline with `chosen` in it, and with the first entry point of each other stage that there is. */
export function defaultChain(entries: EntryPoint[], chosen = entries[0]): EntryPoint[] {
  const chains = pipelineStages
    .filter((stages) => chosen && stages.includes(chosen.stage))
    .map((stages) =>
      stages.flatMap((stage) =>
        stage === chosen?.stage ? chosen : (entries.find((one) => one.stage === stage) ?? []),
      ),
    );
  return chains.find(({ length }) => length > 1) ?? chains[0] ?? [];
}

function hasTables({ trace }: CompiledEntry): boolean {
  const { status, steps, tablesNote } = trace;
  const failedLate = status === 'error' && steps.at(-1)?.pass === checkingPass;
  return (status === 'ok' || failedLate) && tablesNote === undefined && !lacksSignatures(trace);
}

function whyFailed({ entry, trace }: CompiledEntry): LinkProblem {
  const error = trace.diagnostics.find(({ severity }) => severity === 'error');
  const reason =
    error?.message ??
    trace.failure?.message ??
    trace.tablesNote ??
    'stock LLVM drops its semantics';
  return {
    kind: 'compile',
    entry: entry.name,
    name: entry.name,
    message: `${entry.name} does not compile: ${reason}`,
    file: error?.line ? error.file : entry.file,
    line: error?.line ?? entry.line,
  };
}

function place(
  kind: LinkProblem['kind'],
  { entry, trace }: CompiledEntry,
  faults: Fault[],
): LinkProblem[] {
  return faults.map(([name, message]) => {
    const binding = kind === 'root-signature' && trace.bindings.find((one) => one.name === name);
    const { file, line } = binding && binding.line ? binding : entry;
    return { kind, entry: entry.name, name, message, file, line };
  });
}

function checkPair(from: CompiledEntry, to: CompiledEntry): LinkProblem[] {
  const [a, b] = [from.entry, to.entry];
  if (!followers[a.stage]?.includes(b.stage))
    return place('order', to, [
      [b.name, `${b.name} (${b.stage}) cannot come right after ${a.name} (${a.stage}).`],
    ]);
  return hasTables(from) && hasTables(to) ? place('signature', to, compareStages(from, to)) : [];
}

function suggest(stages: CompiledEntry[]): Linkage['suggestedRootSignature'] {
  const parts = offerRoot(stages).map((part, i, all) => (i < all.length - 1 ? `${part}, ` : part));
  const lines = ['#define ROOT_SIGNATURE', ...parts.map((part) => `  "${part}"`)];
  return { text: parts.join(''), source: `${lines.join(' \\\n')}\n` };
}

/** `chain` is in the pipeline's order. Its stages may come from different files. */
export function checkLinkage(chain: CompiledEntry[]): Linkage {
  const stages = chain.map(({ entry, trace, repaired }) => ({ entry, trace: repaired ?? trace }));
  const owner = stages.find(({ trace }) => trace.rootSignatures.length > 0);
  const root = owner?.trace.rootSignatures[0];
  const problems = stages.flatMap((stage, index) => {
    const { entry, trace } = stage;
    const own = trace.rootSignatures[0] ?? root;
    const faults = own && hasTables(stage) ? checkRoot(own, stage) : [];
    const isExplained = hasTables(stage) && (trace.status === 'ok' || faults.length > 0);
    if (own && root && !isSameRoot(own, root))
      faults.unshift([
        entry.name,
        `${entry.name} has another root signature than ${owner.entry.name}, and a pipeline has one.`,
      ]);
    const before = stages[index - 1];
    const states = stages.slice(0, index).flatMap((earlier) => compareStates(earlier, stage));
    return [
      ...(isExplained ? [] : [whyFailed(stage)]),
      ...place('state', stage, states),
      ...(before ? checkPair(before, stage) : []),
      ...place('root-signature', stage, faults),
    ];
  });
  const isSound = problems.every(({ kind }) => kind === 'signature' || kind === 'state');
  return {
    ok: problems.length === 0,
    stages: stages.map(({ entry, trace }) => ({
      entry: entry.name,
      stage: entry.stage,
      status: trace.status,
    })),
    problems,
    registers: registerDifferences(stages),
    rootSignatureOf: owner?.entry.name ?? null,
    suggestedRootSignature: !owner && isSound ? suggest(stages) : null,
  };
}

/** The stages of ray tracing are in no order, and are compiled together. */
async function checkRays(run: Run, entries: EntryPoint[], signal?: AbortSignal): Promise<Linkage> {
  const { trace } = run;
  const stages = entries.map((entry) => ({ entry, trace }));
  const library = await libraryOf(run, signal);
  const problems = stages.flatMap((stage, index) => {
    if (!library) return index === 0 ? [whyFailed(stage)] : [];
    const shader = library.functions.find(({ name }) => name === stage.entry.name);
    const { name } = stage.entry;
    if (!shader) return place('compile', stage, [[name, `${name} is left out of the library.`]]);
    return [
      ...place('state', stage, index === 0 ? checkSubobjects(library) : []),
      ...place('state', stage, checkState(library, shader)),
      ...place('root-signature', stage, checkResources(library, shader, stage)),
    ];
  });
  return {
    ok: problems.length === 0,
    stages: entries.map(({ name, stage }) => ({ entry: name, stage, status: trace.status })),
    problems,
    registers: [],
    rootSignatureOf:
      library?.subobjects.find(({ type }) => type === 'GlobalRootSignature')?.name ?? null,
    suggestedRootSignature: null,
  };
}

const stageOrder = ['vertex', 'hull', 'domain', 'geometry', 'amplification', 'mesh', 'pixel'];

/** The entry points with these names, in the pipeline's order. */
function chainNamed(names: string[], known: EntryPoint[], file: string): EntryPoint[] {
  const chain = names.flatMap((name) => known.find((one) => one.name === name) ?? []);
  // Only a vertex shader that feeds no pixel shader, or a pixel shader without outputs, gives no sign of its stage.
  for (const name of names.filter((name) => !known.some((one) => one.name === name))) {
    const hasBegun = chain.some(({ stage }) => stage === 'vertex' || stage === 'mesh');
    const [stage, profile] = hasBegun ? ['pixel', 'ps_6_6'] : ['vertex', 'vs_6_6'];
    chain.push({ name, stage, profile, file, line: 1 });
  }
  return chain.sort((a, b) => stageOrder.indexOf(a.stage) - stageOrder.indexOf(b.stage));
}

/** Compiles the entry points `names` of one file, and checks them. Without any, it takes the first of each stage. */
export async function linkCheck(
  engine: Engine,
  request: CompileRequest,
  names: string[] = [],
  signal?: AbortSignal,
): Promise<Linkage> {
  // This finds the entry points and the shader model, and ends with the first IR.
  const args = [...(request.args ?? []), '-fcgl'];
  const probe = await engine.compile({ ...request, args }, { quiet: true, signal });
  const { options } = probe.trace;
  if (options?.language !== 'hlsl')
    throw new CommandError('error', 'only HLSL can be link-checked');
  const known = entryPointsOf(probe);
  const rays = options.entryPoints.filter(
    ({ name, profile }) =>
      profile.startsWith('lib') && (names.length === 0 || names.includes(name)),
  );
  if (rays.length > 0 && rays.length >= new Set(names).size && options.profile?.startsWith('lib'))
    return checkRays(await engine.compile(request, { signal, lines: false }), rays, signal);
  const own = known.find(({ name }) => name === options.entry);
  // With several names, the probe's own profile says nothing about the last of them.
  const chain =
    names.length > 0
      ? chainNamed(
          [...new Set(names)],
          names.length > 1 ? options.entryPoints : known,
          options.file,
        )
      : defaultChain(known, own);
  if (chain.length === 0)
    throw new CommandError('error', 'no entry point was found: name each stage with -E');

  const stages: CompiledEntry[] = [];
  for (const entry of chain)
    stages.push(await compileEntry({ request, trace: probe.trace }, entry, engine, signal));
  return checkLinkage(stages);
}
