// Carries out a plan in its folder: the first IR, then the passes with their dumps as a stream.

import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, join, relative } from 'node:path';
import { limits } from '../../wasm-bindings/limits.ts';
import type { Capture, CapturedStep } from '../core/outside.ts';
import type { Engine } from '../core/run.ts';
import { toText } from '../lit/folder.ts';
import { LogReader, namePasses } from '../log/reader.ts';
import { Messages } from './messages.ts';
import { containerFile, home, type Plan } from './plan.ts';
import { outOfTime, outputLimit, runProgram, type Ended } from './process.ts';

export interface Job {
  engine: Engine;
  path: string;
  plan: Plan;
  folder: string;
  /** The name that the request has for the compiled file. */
  file: string;
  /** Its first IR is the work of a step. */
  isSource: boolean;
  seconds: number;
  signal?: AbortSignal;
}

export type Result = Omit<Capture, 'compiler'>;

/** A function pass dumps the whole module only while the functions times the characters are fewer. */
const affordable = 4e6;

/** Runs the compiler, and hands over each line of its standard error without the folder's name in it. */
async function runByLines(
  { path, plan, folder, signal }: Job,
  [args, seconds]: [string[], number],
  take: (line: string) => boolean,
  catchUp?: () => Promise<number>,
): Promise<Ended> {
  const decoder = new TextDecoder();
  let [rest, sinceBanner] = ['', 0];
  const onStderr = async (chunk: Buffer): Promise<string | undefined> => {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    sinceBanner += chunk.length;
    for (const line of lines) if (take(tidy(line))) sinceBanner = 0;
    const most = Math.max(sinceBanner, (await catchUp?.()) ?? 0);
    return most > limits.keptBytes ? outputLimit(limits.keptBytes) : undefined;
  };
  const words = [...plan.args, ...args, home + plan.files[0]?.name];
  const ended = await runProgram(path, words, { folder, seconds, signal, onStderr });
  if (rest !== '' && !ended.limit) take(tidy(rest));
  return ended;
}

function tidy(line: string): string {
  const text = line.endsWith('\r') ? line.slice(0, -1) : line;
  return text.includes(home) ? text.replaceAll(`./${home}`, '').replaceAll(home, '') : text;
}

/** Settles the status, and which step is to blame. */
async function conclude(
  job: Job,
  result: Result,
  [ended, messages]: [Ended, Messages],
  stepAfter: (passes: number) => CapturedStep | undefined,
): Promise<Result> {
  const { engine, plan, file, seconds, signal } = job;
  const crash = ended.limit ? undefined : messages.crash(ended);
  const blame = (passes: number, name?: string): string => {
    let step = stepAfter(passes);
    if (!step) {
      const stage = result.steps.at(-1)?.stage === 'backend' ? 'backend' : 'optimizer';
      result.steps.push((step = { pass: name ?? '(the next pass)', stage, edits: [] }));
    }
    step.failed = true;
    return step.pass;
  };

  if (ended.limit) {
    const message = ended.limit === outOfTime ? `time limit of ${seconds} s exceeded` : ended.limit;
    [result.status, result.failure] = ['limit', { pass: blame(Infinity), message }];
  } else if (crash) {
    const [name] = crash.pass ? await namePasses(engine, [crash.pass], signal) : [];
    [result.status, result.failure] = ['crash', { ...crash, pass: blame(Infinity, name) }];
  } else if (ended.exit !== 0) {
    messages.ensureError(ended, Infinity);
    result.status = 'error';
  }
  for (const { diagnostic, after } of messages.found) {
    // DXC prints its messages at the end, whichever pass they are from.
    if (diagnostic.severity === 'error' && stepAfter(after)) diagnostic.pass = blame(after);
    if (['', plan.files[0]?.name].includes(diagnostic.file)) diagnostic.file = file;
    else if (isAbsolute(diagnostic.file) && !isAbsolute(file))
      diagnostic.file = relative('.', diagnostic.file);
    result.diagnostics.push(diagnostic);
  }
  // DXC's passes on the call graph also visit each declaration of an operation.
  result.steps = result.steps.filter(
    ({ unit = '', edits, failed }) => edits.length > 0 || failed || !/^(dx|dxil|llvm)\./.test(unit),
  );
  return result;
}

async function readContainer(folder: string): Promise<Uint8Array | undefined> {
  const path = join(folder, containerFile);
  const { size = 0 } = (await stat(path).catch(() => undefined)) ?? {};
  return size > 0 && size <= limits.keptBytes ? new Uint8Array(await readFile(path)) : undefined;
}

export async function runJob(job: Job): Promise<Result> {
  const { engine, plan, folder, isSource, seconds, signal } = job;
  const deadline = performance.now() + seconds * 1000;
  const reader = new LogReader(engine, signal);
  const result: Result = { status: 'ok', failure: null, diagnostics: [], input: [], steps: [] };
  const codegen: CapturedStep = { pass: 'clang-codegen', stage: 'frontend', edits: [] };
  if (isSource) result.steps.push(codegen);

  let messages = new Messages();
  const note = (line: string): boolean => (messages.add(line, reader.ended), false);
  let [first, ended] = [toText(plan.files[0]?.content ?? ''), undefined as Ended | undefined];
  if (plan.first) {
    ended = await runByLines(job, [plan.first, seconds], note);
    if (ended.exit !== 0 || ended.limit)
      return conclude(job, result, [ended, messages], () => result.steps[0]);
    first = ended.stdout.toString();
    // DXC's listing begins with comments.
    const start = Math.max(first.search(/^(?:; ModuleID|target )/m), 0);
    reader.start(first.slice(start).split('\n').map(tidy));
  }
  if (plan.dump) {
    const whole = first.length * first.split('\ndefine ').length < affordable;
    const left = (deadline - performance.now()) / 1000;
    messages = new Messages();
    const catchUp = (): Promise<number> => reader.catchUp().then(() => reader.kept);
    ended = await runByLines(
      job,
      [plan.dump(whole), left],
      (line) => reader.add(line) || note(line),
      catchUp,
    );
    if (ended.limit) reader.dropLast();
  }

  const { input, steps, unfinished } = await reader.finish();
  // That a dump held only a function is the same for hundreds of steps.
  for (const step of steps) step.note = undefined;
  if (isSource) codegen.edits = input;
  else result.input = input;
  result.steps = result.steps.concat(steps);
  if (!ended) return result;
  if (ended.exit === 0) result.container = await readContainer(folder);
  const running = unfinished ? steps.at(-1) : undefined;
  return conclude(job, result, [ended, messages], (passes) => steps[passes] ?? running);
}
