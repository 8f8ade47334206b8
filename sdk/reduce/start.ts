// Where a reduction starts: its goal, its options and its first text.

import type { CutLanguage } from '../../schema/requests.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { changesOf } from '../core/changes.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import { unlessRefused } from '../core/refusal.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import { stockArguments } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { failureGoal, meets, type Goal } from './goal.ts';

/** The input cannot be reduced as asked. */
export class ReduceError extends Error {}

export interface Start {
  goal: Goal;
  language: CutLanguage;
  entry: string;
  /** The name of the file that is cut, and its text. */
  file: string;
  text: string;
  /** The request that compiles a candidate. */
  request: (text: string) => CompileRequest;
}

export interface StartOptions {
  /** Keep this line of the output, or part of a line, rather than the failure. */
  keep?: string;
  /** For HLSL: reduce its IR instead. */
  ir?: boolean;
  signal?: AbortSignal;
}

async function findGoal(
  engine: Engine,
  request: CompileRequest,
  { keep, signal }: StartOptions,
): Promise<{ run: Run; goal: Goal }> {
  const run = await engine.compile(request, { quiet: true, signal });
  const { status, failure, stock, options } = run.trace;
  if (options?.language === 'log' || options?.language === 'container')
    throw new ReduceError(`A ${options.language} cannot be reduced: give HLSL or IR.`);

  if (keep !== undefined) {
    const goal: Goal = { kind: 'output', line: keep.trim() };
    if (goal.line === '') throw new ReduceError('The line to keep is empty.');
    if (status !== 'ok')
      throw new ReduceError('The input does not compile, so it has no output to keep a line of.');
    if (!meets(goal, run.trace)) throw new ReduceError(`The output does not hold: ${goal.line}`);
    return { run, goal };
  }
  if (status === 'limit')
    throw new ReduceError(`A run that ends at a limit cannot be reduced: ${failure?.message}`);
  const goal = failureGoal(run.trace);
  if (goal) return { run, goal };
  // dxstep's extensions got round a failure, and that is the one to report.
  if (stock && failureGoal(stock))
    return findGoal(engine, { ...request, args: stockArguments(request.args) }, { signal });
  throw new ReduceError('The input compiles, so choose a line of its output to keep.');
}

/** The step that leaves the IR before any pass; -1 if that is the input itself. */
function firstIR(run: Run): number {
  return run.trace.steps.findLastIndex(({ stage }) => stage === 'frontend' || stage === 'upgrade');
}

/** Ways to repeat the run from IR, the one that is nearest to the failure first. */
function startsFromIR(run: Run, goal: Goal, source: string): [string, CompileRequest, string][] {
  const { request, trace } = run;
  const failed = trace.steps.findIndex((step) => step.failed);
  const texts = [...new Set([failed > 0 ? failed - 1 : firstIR(run), firstIR(run)])]
    .map((step) => run.ir(step))
    .filter((text) => text !== '');
  const name = request.files[0]?.name ?? '';

  if (trace.options?.language !== 'hlsl') {
    // The printed module has no comments, and the RUN lines give it its options.
    const header = source.match(/^[ \t]*;[ \t]*RUN:.*\n/gm)?.join('') ?? '';
    const file = { name: name.replace(/\.bc$/, '.ll'), content: '' };
    const rest = { ...request, files: [file, ...request.files.slice(1)] };
    return texts.map((text) => [text, rest, header]);
  }

  const level = `-O${trace.options.optimization ?? 3}`;
  const stock = request.args?.includes('--stock') ? ['--stock'] : [];
  const pipelines = [
    [],
    ...(goal.kind === 'output' || !goal.pass ? [] : [[`--passes=${goal.pass}`]]),
    [`--passes=${trace.options.passes ?? `default<${level.slice(1)}>,backend`}`],
  ];
  const files = [{ name: name.replace(/(\.\w+)?$/, '.ll'), content: '' }];
  return texts.flatMap((text) =>
    pipelines.map((passes): [string, CompileRequest, string] => [
      text,
      { files, args: [...stock, level, ...passes], timeLimit: request.timeLimit },
      '',
    ]),
  );
}

function withText(request: CompileRequest, content: string, place = 0): CompileRequest {
  const files = request.files.map((file, index) => (index === place ? { ...file, content } : file));
  return { ...request, files };
}

function textOf({ content }: SourceFile): string {
  return new TextDecoder().decode(bytesOf(content)).replaceAll('\r\n', '\n');
}

/** An edit replaces all that came before it, so the edit is what there is to cut. */
async function startFromEdit(
  run: Run,
  edit: string,
  goal: Goal,
  signal?: AbortSignal,
): Promise<Start> {
  const isEdit = ({ name }: SourceFile): boolean => normalizePath(name) === normalizePath(edit);
  const files = [...run.request.files, ...run.includes.filter(isEdit)];
  const file = files.find(isEdit);
  if (!file) throw new ReduceError(`The edit, ${edit}, cannot be read.`);
  const text = textOf(file);
  const { total } = await run.engine.call(
    'reduceCut',
    { language: 'ir', pass: 'function-bodies', from: 0, count: 0, entry: '' },
    { files: { input: text }, signal },
  );
  const loads = total > 0 && run.trace.steps.find((step) => step.failed)?.pass !== 'dxstep-edit';
  return {
    goal,
    language: loads ? 'ir' : 'text',
    entry: '',
    file: file.name,
    text,
    request: (candidate) => withText({ ...run.request, files }, candidate, files.indexOf(file)),
  };
}

export async function findStart(
  engine: Engine,
  request: CompileRequest,
  options: StartOptions,
): Promise<Start> {
  const { run, goal } = await findGoal(engine, request, options);
  const { steps, options: used } = run.trace;
  const { edit } = changesOf(run.request);
  if (edit !== undefined && steps.some(({ pass }) => pass === 'dxstep-edit'))
    return startFromEdit(run, edit, goal, options.signal);
  if (edit !== undefined && steps.length > 0 && !steps.some(({ failed }) => failed))
    throw new ReduceError(`The run does not reach the edit in ${edit}.`);

  const { language, entry } = used ?? {};
  const [main = { name: '', content: '' }] = run.request.files;
  const source = textOf(main);
  const asWritten = {
    goal,
    entry: entry ?? 'main',
    file: main.name,
    text: source,
    request: (text: string) => withText(run.request, text),
  };
  if (language === 'hlsl' && !options.ir) return { ...asWritten, language };

  const stepped = await engine.compile(run.request, { signal: options.signal });
  for (const [text, rest, header] of startsFromIR(stepped, goal, source)) {
    const next = (candidate: string): CompileRequest => withText(rest, header + candidate);
    // The failing pass may be one that `--passes` cannot name.
    const again = await unlessRefused(
      engine.compile(next(text), { quiet: true, signal: options.signal }),
    );
    if (again && meets(goal, again.trace))
      return {
        goal,
        language: 'ir',
        entry: '',
        file: rest.files[0]?.name ?? '',
        text,
        request: next,
      };
  }
  if (language === 'ir') return { ...asWritten, language: 'text' };
  throw new ReduceError('This result cannot be had from the IR alone.');
}
