// Where a reduction starts: its options and its first text.

import type { CutLanguage } from '../../schema/requests.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { changesOf } from '../core/changes.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { inputsFile } from '../execute/execute.ts';
import { ReduceError, type Aim, type AimOptions } from './aim.ts';
import type { Goal } from './goal.ts';
import { mergedRequests } from './merge.ts';

export interface Start {
  language: CutLanguage;
  entry: string;
  /** The name of the file that is cut, and its text. */
  file: string;
  text: string;
  /** The request that compiles a candidate. */
  request: (text: string) => CompileRequest;
}

export interface StartOptions extends AimOptions {
  /** For HLSL: reduce its IR instead. */
  ir?: boolean;
}

/** The step that leaves the IR before any pass; -1 if that is the input itself. */
function firstIR(run: Run): number {
  return run.trace.steps.findLastIndex(({ stage }) => stage === 'frontend' || stage === 'upgrade');
}

/** Ways to repeat the run from IR, the one that is nearest to the failure first. */
function startsFromIR(run: Run, goal: Goal, source: string): [string, CompileRequest, string][] {
  const { request, trace } = run;
  const pass = 'pass' in goal ? goal.pass : undefined;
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
  const stock = request.args?.filter((arg) => ['--stock', '--repair'].includes(arg)) ?? [];
  const pipelines = [
    [],
    ...(pass ? [[`--passes=${pass}`]] : []),
    [`--passes=${trace.options.passes ?? `default<${level.slice(1)}>,backend`}`],
  ];
  const files = [
    { name: name.replace(/(\.\w+)?$/, '.ll'), content: '' },
    ...request.files.slice(1).filter((file) => file.name === inputsFile),
  ];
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
async function startFromEdit(run: Run, edit: string, signal?: AbortSignal): Promise<Start> {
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
    language: loads ? 'ir' : 'text',
    entry: '',
    file: file.name,
    text,
    request: (candidate) => withText({ ...run.request, files }, candidate, files.indexOf(file)),
  };
}

function asWritten(request: CompileRequest, language: CutLanguage, entry: string): Start {
  const [main = { name: '', content: '' }] = request.files;
  const text = textOf(main);
  return { language, entry, file: main.name, text, request: (cut) => withText(request, cut) };
}

export async function findStart(
  { run, goal, accepts }: Aim,
  { ir, signal }: StartOptions,
): Promise<Start> {
  const { steps, options: used } = run.trace;
  const { edit } = changesOf(run.request);
  if (edit !== undefined && steps.some(({ pass }) => pass === 'dxstep-edit'))
    return startFromEdit(run, edit, signal);
  if (edit !== undefined && steps.length > 0 && !steps.some(({ failed }) => failed))
    throw new ReduceError(`The run does not reach the edit in ${edit}.`);

  const entry = used?.entry ?? 'main';
  if (used?.language === 'hlsl' && !ir) {
    for (const merged of await mergedRequests(run, signal))
      if (await accepts(merged)) return asWritten(merged, 'hlsl', entry);
    return asWritten(run.request, 'hlsl', entry);
  }

  const byLines = asWritten(run.request, 'text', entry);
  const stepped = await run.engine.compile(run.request, { lines: false, signal });
  for (const [text, rest, header] of startsFromIR(stepped, goal, byLines.text)) {
    const request = (candidate: string): CompileRequest => withText(rest, header + candidate);
    if (await accepts(request(text)))
      return { language: 'ir', entry: '', file: rest.files[0]?.name ?? '', text, request };
  }
  if (used?.language === 'ir') return byLines;
  throw new ReduceError('This result cannot be had from the IR alone.');
}
