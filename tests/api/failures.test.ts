// A question that crashes the engine is reported, and one that nobody waits for is dropped.

import { expect, test } from 'vitest';
import { RunnerEngine } from '../../sdk/engine/engine.ts';
import { explainRun, followResources, sourceMap } from '../../sdk/node.ts';
import type { CallOptions, Result, Runner } from '../../wasm-bindings/runner.ts';
import { engine } from './support.ts';

const content = 'RWBuffer<float> Out;\n[numthreads(1, 1, 1)] void main() { Out[0] = 1; }\n';
const request = { files: [{ name: 'a.hlsl', content }] };

type Watcher = (command: string, request: object, options: CallOptions<unknown>) => boolean;

/** The real engine, but that it crashes where `crashes` says so. */
function watched(crashes: Watcher) {
  const runner: Runner = {
    attempt: async <Value>(command: string, asked: object, options = {}): Promise<Result<Value>> =>
      crashes(command, asked, options)
        ? { status: 'crash', message: 'trapped', files: new Map() }
        : engine.attempt<Value>(command, asked, options),
    fork: () => runner,
    close: () => undefined,
  };
  return new RunnerEngine(runner);
}

const findsLines = (command: string, asked: object) => command === 'compile' && 'located' in asked;

test('a crash in a story is reported, and the other answers stay', async () => {
  const run = await watched((command) => command === 'resource-uses').compile(request);
  await expect(followResources(run)).rejects.toMatchObject({ status: 'crash' });
  const { stories, sourceMap, unexplained } = await explainRun(run);
  expect(stories).toBeNull();
  expect(sourceMap).not.toHaveLength(0);
  expect(unexplained).toEqual([{ field: 'stories', status: 'crash', message: 'trapped' }]);
});

test('so is a crash of the run that finds source lines', async () => {
  const run = await watched(findsLines).compile(request);
  expect((await explainRun(run)).unexplained).toMatchObject([
    { field: 'sourceMap', status: 'crash', message: expect.stringContaining('trapped') },
  ]);
});

test('a crash in the signatures is noted in the Trace', async () => {
  const { trace } = await watched((command) => command === 'signatures').compile(request);
  expect(trace).toMatchObject({ status: 'ok', tablesNote: expect.stringContaining('trapped') });
});

test('the run that finds source lines stops when its last caller gives up', async () => {
  const signals: (AbortSignal | undefined)[] = [];
  const run = await watched((command, asked, { signal }) => {
    if (findsLines(command, asked)) signals.push(signal);
    return false;
  }).compile(request, { lines: false });

  const [first, second] = [new AbortController(), new AbortController()];
  const answers = [sourceMap(run, 0, first.signal), sourceMap(run, 1, second.signal)];
  first.abort();
  expect(signals.map((signal) => signal?.aborted)).toEqual([false]);
  second.abort();
  expect(signals.map((signal) => signal?.aborted)).toEqual([true]);
  expect(await Promise.allSettled(answers)).toMatchObject([
    { status: 'rejected' },
    { status: 'rejected' },
  ]);

  expect(await sourceMap(run, 0)).not.toHaveLength(0);
  expect(signals).toHaveLength(2);
});
