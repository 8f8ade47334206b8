// The other shader of a draw: a vertex shader's pixel shader, or the reverse.

import type { EntrySignatures } from '../../schema/signatures.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { remember } from '../core/remember.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import type { EntryPoint } from '../core/trace.ts';
import { entryPointsOf, entryRequest, lacksSignatures } from '../result/entries.ts';

/** An offload test's request knows its other shader. */
export interface PairedRequest extends CompileRequest {
  partner?: CompileRequest;
}

/** An entry point of the same file, or '' for none; or a run, at its last step unless one is given. */
export type Partner = string | { run: Run; step?: number };

// Each costs a compilation.
const mostTried = 6;

/** Of a run that has one shader. */
export function stageOf({ trace: { options, signatures } }: Run): string | undefined {
  const [only, another] = signatures?.entries ?? [];
  const named = { vs: 'vertex', ps: 'pixel', cs: 'compute' }[options?.profile?.slice(0, 2) ?? ''];
  return named ?? (another ? undefined : only?.state?.stage);
}

/** The file's entry points that could be drawn with the run's, the nearest first. */
export function partnersOf(run: Run): EntryPoint[] {
  const all = entryPointsOf(run);
  const own = all.find(({ name }) => name === (run.trace.options?.entry ?? 'main'));
  const wanted = { vertex: 'pixel', pixel: 'vertex' }[own?.stage ?? ''];
  if (!own || run.trace.options?.profile?.startsWith('lib')) return [];
  // A vertex shader mostly comes before its pixel shader.
  const distance = ({ line }: EntryPoint): number =>
    Math.abs(line - own.line) + (line < own.line === (wanted === 'vertex') ? 0 : 1e9);
  return all.filter(({ stage }) => stage === wanted).sort((a, b) => distance(a) - distance(b));
}

function feeds(vertex: EntrySignatures | undefined, pixel: EntrySignatures | undefined): boolean {
  const rows = ({ semantic, indices }: EntrySignatures['inputs'][0]): string[] =>
    indices.map((index) => `${semantic.toUpperCase()} ${index}`);
  const written = vertex?.outputs.flatMap(rows) ?? [];
  const read = pixel?.inputs.filter(({ systemValue }) => systemValue === null).flatMap(rows) ?? [];
  return ['SV_POSITION 0', ...read].every((row) => written.includes(row));
}

function compileOnce(
  run: Run,
  request: CompileRequest,
  engine: Engine,
  signal?: AbortSignal,
): Promise<Run> {
  return remember(run, `partner ${request.args?.join(' ')}`, signal, async (shared) => {
    const args = (request.args ?? []).filter((arg) => arg !== '--stock');
    const compile = (...more: string[]): Promise<Run> =>
      engine.compile({ ...request, args: [...args, ...more] }, { signal: shared, lines: false });
    const first = await compile();
    return first.trace.status === 'ok' && lacksSignatures(first.trace)
      ? compile('--repair')
      : first;
  });
}

function mustCompile(other: Run, name: string): Run {
  const { status, diagnostics, failure } = other.trace;
  const { message } = failure ?? diagnostics.find(({ severity }) => severity === 'error') ?? {};
  if (status !== 'ok') throw new CommandError('error', `${name} does not compile: ${message}`);
  return other;
}

/** Without a `name`, the nearest entry point whose signature fits. */
export async function findPartner(
  run: Run,
  name: string | undefined,
  engine: Engine,
  signal?: AbortSignal,
): Promise<Run | undefined> {
  const { partner }: PairedRequest = run.request;
  if (partner)
    return mustCompile(await compileOnce(run, partner, engine, signal), 'the other shader');
  if (name === '') return undefined;
  const compile = (entry: EntryPoint): Promise<Run> =>
    compileOnce(run, entryRequest(run, entry), engine, signal);
  const candidates = partnersOf(run);
  if (name !== undefined) {
    const named = candidates.find((entry) => entry.name === name);
    if (named) return mustCompile(await compile(named), name);
    throw new CommandError('error', `there is no shader '${name}' to draw this one with`);
  }
  for (const entry of candidates.slice(0, mostTried)) {
    const other = await compile(entry);
    const [own, its] = [run, other].map(({ trace }) => trace.signatures?.entries[0]);
    const fits = entry.stage === 'vertex' ? feeds(its, own) : feeds(own, its);
    if (other.trace.status === 'ok' && fits) return other;
  }
  return undefined;
}
