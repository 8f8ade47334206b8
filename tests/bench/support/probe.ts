// Runs in the browser, and times the API for compile.ts.

import type { RunEvent } from '../../../schema/run.ts';
import { Recording } from '../../../sdk/core/recording.ts';
import type { Run } from '../../../sdk/core/run.ts';
import { createEngine } from '../../../sdk/browser.ts';

const engine = await createEngine();
const timeLimit = 600;
/** Beside every shader. */
let headers: Record<string, string> = {};
const filesOf = (content: string) => ({ 'a.hlsl': content, ...headers });
const listOf = (content: string) =>
  Object.entries(filesOf(content)).map(([name, text]) => ({ name, content: text }));
let container: Uint8Array = new Uint8Array();

const ways = {
  /** As the page does it: the steps, and the tables of the last. */
  edit: (content: string, args: string[]) =>
    engine.compile(
      { files: listOf(content), args, timeLimit },
      { lines: false, expectExtensions: false },
    ),
  placed: (content: string, args: string[]) =>
    engine.compile({ files: listOf(content), args, timeLimit }),
  /** The part of an edit that gives the verdict, on the container of the shader last described. */
  verdict: () => engine.call('validate', {}, { files: { container }, timeLimit }),
  /** The steps alone. */
  async traced(content: string, args: string[]) {
    const recording = new Recording();
    const onEvent = (event: RunEvent) => recording.receive(event);
    const options = { files: filesOf(content), timeLimit, onEvent, gather: true };
    recording.finish(await engine.attempt('compile', { file: 'a.hlsl', args }, options));
  },
  untraced: (content: string, args: string[]) =>
    engine.call(
      'compile',
      { file: 'a.hlsl', args, unobserved: true, quiet: true },
      { files: filesOf(content), timeLimit },
    ),
};

const probe = {
  setHeaders: (given: typeof headers) => void (headers = given),

  async time(way: keyof typeof ways, content: string, args: string[]) {
    const start = performance.now();
    await ways[way](content, args);
    return performance.now() - start;
  },

  async describe(content: string, args: string[]) {
    const run = await ways.edit(content, args);
    const { steps, status } = run.trace;
    if (status !== 'ok' || run.extended) throw new Error(`stock LLVM ends in ${status}`);
    container = run.container!;
    const dumps = steps.reduce((sum, _, step) => sum + run.ir(step).length, 0);
    return { steps: steps.length, dumps };
  },

  held: undefined as Run | undefined,

  /** Keeps a run, so that the page's heap can be measured. Returns the size of the engine's. */
  async hold(content: string, args: string[]) {
    const { trace, extended } = (probe.held = await ways.placed(content, args));
    if (trace.status !== 'ok') throw new Error(`the run ends in ${trace.status}`);
    const [request, files] = [{ file: 'a.hlsl', args, extended }, { 'a.hlsl': content }];
    return (await engine.attempt('compile', request, { files, timeLimit })).heapBytes ?? NaN;
  },
};

export type Probe = typeof probe;
Object.assign(window, { probe });
