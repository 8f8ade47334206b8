// Compiles the workspace whenever it changes. One run is under way at a time, and a stale one is dropped.

import { batch, effect, signal, untracked } from '@preact/signals';
import {
  withCompiler,
  type CompileRequest,
  type Engine,
  type Run,
  type Step,
} from '../../sdk/browser.ts';
import { engine, messageOf, opened, request, run, running } from '../state/index.ts';
import { localCompiler, noteGiven } from './compilers.ts';
import { fingerprint, noteTrouble, type Trouble } from './guard.ts';
import { standIn } from './opening.ts';
import { project, withProject } from './project/state.ts';

const typingPauseMs = 150;
// Most runs end sooner than this, and should not flash their progress.
const progressEveryMs = 400;

/** A request that is not run until the user asks, or changes it. */
export const held = signal<{ request: CompileRequest; why: Trouble | 'cancelled' } | undefined>(
  undefined,
);
/** Why the request could not be run at all, nearly always a wrong option. The run before stays on show. */
export const refusal = signal<string | undefined>(undefined);
/** The steps so far of a run that is taking a while. */
export const progress = signal<Step[] | undefined>(undefined);

let finished: { request: CompileRequest; run: Run } | undefined;
/** Whether stock LLVM failed on the last shader that compiled, and that shader's size. */
let last = { failed: false, size: -Infinity };

const sizeOf = ({ files }: CompileRequest): number =>
  files.reduce((sum, { content }) => sum + content.length, 0);

/** An edit seldom changes whether extensions are needed, but a paste may bring any shader. */
function expectsExtensions(input: CompileRequest): boolean | undefined {
  return last.failed || Math.abs(sizeOf(input) - last.size) < 500 ? last.failed : undefined;
}

/** The run of exactly what is in the editor, if it has finished. */
export function freshRun(): Run | undefined {
  return run.value && finished?.request === request.value ? finished.run : undefined;
}

export function cancel(): void {
  held.value = { request: request.peek(), why: 'cancelled' };
}

async function compile(
  compiler: Engine,
  input: CompileRequest,
  signal: AbortSignal,
): Promise<void> {
  const key = fingerprint(input);
  let steps: Step[] = [];
  let trouble: Trouble | undefined;
  const ticker = setInterval(() => (progress.value = [...steps]), progressEveryMs);
  // A page that is left before its run even looked slow did not hang.
  const onLeaving = (): void => void (progress.peek() ?? noteTrouble(key, trouble));
  addEventListener('pagehide', onLeaving);
  noteTrouble(key, 'unfinished');
  noteGiven(input);
  try {
    const result = await compiler.compile(withProject(input), {
      signal,
      lines: false,
      expectExtensions: expectsExtensions(input),
      onStep: (step) => steps.push(step),
      onRestart: () => (steps = []),
    });
    signal.throwIfAborted();
    const { status, stock, compiler: outside } = result.trace;
    if (status === 'ok') last = { failed: (stock?.status ?? 'ok') !== 'ok', size: sizeOf(input) };
    // Another compiler's failure does the page no harm.
    if ((status === 'crash' || status === 'limit') && !outside) trouble = status;
    finished = { request: input, run: result };
    settle(result, undefined);
  } catch (error) {
    if (!signal.aborted) settle(run.peek(), messageOf(error));
  } finally {
    clearInterval(ticker);
    // After the page has drawn the result, since that too could hang it.
    setTimeout(() => {
      removeEventListener('pagehide', onLeaving);
      noteTrouble(key, trouble);
    });
  }
}

function settle(result: Run | undefined, message: string | undefined): void {
  batch(() => {
    run.value = result;
    refusal.value = message;
    running.value = false;
    progress.value = undefined;
  });
}

export function startRunner(): void {
  let [lastOpened, lastLocal] = [opened.peek(), localCompiler.peek()];
  effect(() => {
    const input = request.value;
    const local = localCompiler.value;
    const base = project.value === undefined ? undefined : (engine.value ?? standIn(input));
    const compiler = base && local ? withCompiler(base, local) : base;
    if (local !== lastLocal) [finished, held.value, lastLocal] = [undefined, undefined, local];
    const waiting = held.value?.request === input;
    if (waiting || opened.value !== lastOpened) untracked(() => settle(undefined, undefined));
    lastOpened = opened.value;
    if (waiting || input.files.length === 0) return;
    if (run.peek() && finished?.request === input) {
      // The engine has come, and its stand-in's run is on show. This warms it up for the first edit.
      if (!local) compiler?.compile(input, { quiet: true }).catch(() => undefined);
      return;
    }

    running.value = true;
    if (!compiler) return;
    const controller = new AbortController();
    const delay = (run.peek() ?? refusal.peek()) ? typingPauseMs : 0;
    const timer = setTimeout(() => void compile(compiler, input, controller.signal), delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });
}
