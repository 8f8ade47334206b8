// Events come in bunches, and yet a run that hangs has every step up to the pass that it hangs in.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RunnerEngine } from '../../sdk/engine/engine.ts';
import type { FromWorker, Job, Spawn } from '../../wasm-bindings/protocol.ts';
import { WorkerRunner } from '../../wasm-bindings/runner.ts';
import { Pace } from '../../wasm-bindings/worker/pace.ts';
import { serve } from '../../wasm-bindings/worker/serve.ts';
import { engine as plain, root } from './support.ts';

const module = await WebAssembly.compile(await readFile(join(root, 'engine/dxstep.wasm')));

const request = {
  files: [{ name: 'a.ll', content: 'define i32 @f() {\n  %x = add i32 1, 2\n  ret i32 %x\n}\n' }],
  args: ['--stock', '--passes=sroa,print<domtree>,instcombine,early-cse,gvn,adce'],
};

function useClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Its workers fall silent as if `pass` never ended: what they have gathered by then is not sent. */
function hangingIn(pass: string) {
  const jobs: Job[] = [];
  let hangs = 0;
  const spawn: Spawn = (onMessage) => {
    let isSilent = false;
    const handle = serve((message: FromWorker) => {
      const begins = 'events' in message && JSON.stringify(message).includes(`"${pass}@f`);
      if (!isSilent && !(begins && message.isGathering)) onMessage(message);
      if (begins) [isSilent, hangs] = [true, hangs + 1];
    });
    return {
      post(message) {
        if ('job' in message) jobs.push(message.job);
        handle(message);
      },
      hold: () => undefined,
      terminate: () => undefined,
    };
  };
  const hung = async (times: number) => {
    while (hangs < times) await new Promise(setImmediate);
  };
  return { engine: new RunnerEngine(new WorkerRunner(module, spawn)), jobs, hung };
}

test.each([
  ['gvn', 20, [true, false]],
  ['sroa', 20, [true, false]],
  ['gvn', 2, [false]],
])('a hang in %s is named under a limit of %d s', async (pass, timeLimit, gathered) => {
  const whole = await plain.compile(request);
  useClock();
  const { engine, jobs, hung } = hangingIn(pass);
  const seen: string[] = [];
  const running = engine.compile({ ...request, timeLimit }, { onStep: ({ id }) => seen.push(id) });
  for (const index of gathered.keys()) {
    await hung(index + 1);
    vi.advanceTimersByTime(index === 0 ? timeLimit * 1000 : 1000);
  }
  const run = await running;

  expect(jobs.map(({ gather }) => gather)).toEqual(gathered);
  expect(run.trace.failure).toEqual({ pass, message: `time limit of ${timeLimit} s exceeded` });
  const failed = whole.indexOf(`${pass}@f`)!;
  expect(seen).toEqual(whole.trace.steps.slice(0, failed + 1).map(({ id }) => id));
  expect(run.trace.steps.slice(0, -1)).toEqual(whole.trace.steps.slice(0, failed));
  expect(run.trace.output).toBe(whole.ir(failed - 1));
});

test('a worker sends the first event, gathers for a while, and then sends each', () => {
  useClock();
  const pace = new Pace(true);
  const after = (ms: number) => (vi.advanceTimersByTime(ms), [pace.isDue(), pace.isGathering]);
  expect([0, 1, 10, 1, 3000, 0].map(after)).toEqual([
    [true, true],
    [false, true],
    [true, true],
    [false, true],
    [true, false],
    [true, false],
  ]);
});
