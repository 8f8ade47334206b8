// Runs in the browser, and times the API for compile.ts.

import { createEngine } from '../../../wasm-bindings/browser.ts';

const engine = await createEngine();
const timeLimit = 600;

const ways = {
  /** As the page does it. */
  traced: (content: string, args: string[]) =>
    engine.compile({ files: [{ name: 'a.hlsl', content }], args, timeLimit }, { lines: false }),
  placed: (content: string, args: string[]) =>
    engine.compile({ files: [{ name: 'a.hlsl', content }], args, timeLimit }),
  untraced: (content: string, args: string[]) =>
    engine.call(
      'compile',
      { file: 'a.hlsl', args, unobserved: true, quiet: true },
      { files: { 'a.hlsl': content }, timeLimit },
    ),
};

const probe = {
  async time(way: keyof typeof ways, content: string, args: string[]) {
    const start = performance.now();
    await ways[way](content, args);
    return performance.now() - start;
  },

  async describe(content: string, args: string[], withDumps: boolean) {
    const run = await ways.traced(content, args);
    const { steps, status } = run.trace;
    if (status !== 'ok' || run.extended) throw new Error(`stock LLVM ends in ${status}`);
    let [dumps, kept] = [0, JSON.stringify(run.trace).length];
    for (const step of steps.keys()) {
      if (withDumps) dumps += run.ir(step).length;
      kept += JSON.stringify(run.edits(step)).length;
    }
    const files = { 'a.hlsl': content };
    const ending = await engine.attempt('compile', { file: 'a.hlsl', args }, { files, timeLimit });
    return { steps: steps.length, dumps, memory: kept + (ending.heapBytes ?? NaN) };
  },
};

export type Probe = typeof probe;
Object.assign(window, { probe });
