// The engine in two parts, as the site has it. Only `npm run release` really splits it. After another build the
// rest is empty, and only a trap asks for it.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chooseFirst } from '../../scripts/split/choose.ts';
import { RunnerEngine } from '../../sdk/engine/engine.ts';
import { execute, type Run } from '../../sdk/node.ts';
import type { Spawn } from '../../wasm-bindings/protocol.ts';
import { WorkerRunner, type LoadRest } from '../../wasm-bindings/runner.ts';
import { engine as whole, root } from './support.ts';

const load = async (name: string) =>
  WebAssembly.compile(await readFile(join(root, 'engine', name)));
const [first, rest] = await Promise.all([load('first.wasm'), load('rest.wasm')]);

const spawn: Spawn = (onMessage, onError) => {
  const worker = new Worker(join(root, 'lib/node-worker.js'), { execArgv: [] });
  worker.on('message', onMessage).on('error', onError);
  return {
    post: (message) => worker.postMessage(message),
    hold: () => undefined,
    terminate: () => void worker.terminate(),
  };
};

function inParts(loadRest: LoadRest) {
  const engine = new RunnerEngine(new WorkerRunner(first, spawn, loadRest));
  onTestFinished(() => engine.close());
  return engine;
}

const plain = {
  files: [
    {
      name: 'a.hlsl',
      content:
        'RWBuffer<float> Out; [numthreads(2, 1, 1)] void main() { Out[0] = 3 * Out[1] + 7; }',
    },
  ],
};

// It has steps and output before it calls a function that is left out of LLVM.
const trapping = {
  files: [{ name: 'a.ll', content: 'define i32 @f() {\n  %x = add i32 1, 2\n  ret i32 %x\n}\n' }],
  args: ['--stock', '--passes=instcombine,print<domtree>,asan'],
};

const textsOf = (run: Run) => run.trace.steps.map((_, step) => run.ir(step));

test('a plain compile needs only the first part, and the two together can run it', async () => {
  const loadRest = vi.fn(() => Promise.resolve(rest));
  const [run, expected] = await Promise.all([
    inParts(loadRest).compile(plain),
    whole.compile(plain),
  ]);
  expect(run.trace).toEqual(expected.trace);
  expect(loadRest).not.toHaveBeenCalled();
  const { buffers } = await execute(run, run.trace.steps.length - 1, {});
  expect(buffers).toEqual((await execute(expected, run.trace.steps.length - 1, {})).buffers);
});

test('a run that waits for the rest gives each step once, and the wait is not timed', async () => {
  const loadRest = vi.fn(() => new Promise<WebAssembly.Module>((done) => (arrive = done)));
  let arrive: (module: WebAssembly.Module) => void = () => undefined;
  const engine = inParts(loadRest);
  const seen: string[] = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const running = engine.compile(
    { ...trapping, timeLimit: 1 },
    { onStep: ({ id }) => seen.push(id) },
  );
  while (loadRest.mock.calls.length === 0) await new Promise(setImmediate);
  vi.advanceTimersByTime(5000);
  arrive(rest);
  const run = await running;
  vi.useRealTimers();

  const expected = await whole.compile(trapping);
  expect(run.trace.failure?.message).toContain('left out of this build');
  expect(run.trace).toEqual(expected.trace);
  expect(textsOf(run)).toEqual(textsOf(expected));
  expect(seen).toEqual(expected.trace.steps.map(({ id }) => id));
  await engine.compile(trapping);
  expect(loadRest).toHaveBeenCalledOnce();
});

test("a rest that does not arrive is no failure of the shader's, and is asked for again", async () => {
  const loadRest = vi.fn<LoadRest>().mockRejectedValueOnce(new Error('offline'));
  const engine = inParts(loadRest.mockResolvedValue(rest));
  await expect(engine.compile(trapping)).rejects.toThrow('offline');
  expect((await engine.compile(trapping)).trace.status).toBe('crash');
});

test('a run that waits for the rest holds up no other, and can be dropped', async () => {
  const loadRest = vi.fn<LoadRest>(() => new Promise(() => undefined));
  const engine = inParts(loadRest);
  const controller = new AbortController();
  const waiting = engine.compile(trapping, { signal: controller.signal });
  expect((await engine.compile(plain)).trace.status).toBe('ok');
  expect(loadRest).toHaveBeenCalledOnce();
  controller.abort(new Error('dropped'));
  await expect(waiting).rejects.toThrow('dropped');
});

test('two runs that wait for the rest both go on', async () => {
  const engine = inParts(() => Promise.resolve(rest));
  const runs = await Promise.all([engine.compile(trapping), engine.compile(trapping)]);
  const { trace } = await whole.compile(trapping);
  expect(runs.map((run) => run.trace)).toEqual([trace, trace]);
});

test('the first part has what ran, what is for HLSL, and small functions that a shader may reach', () => {
  const functions = [
    { name: 'Parser::ParseStatement', ran: true, bytes: 9000, callees: [1, 3, 4], kept: true },
    { name: 'Parser::ParseSwitch', bytes: 400, callees: [2], kept: true },
    { name: 'Parser::ParseCase', bytes: 400, kept: true },
    { name: 'Parser::ParseAsm', bytes: 9000, callees: [5], kept: false },
    { name: 'Parser::ParseOpenMPDirective', bytes: 10, kept: false },
    { name: 'Parser::ParseAsmOperand', bytes: 400, kept: false },
    { name: 'Visitor::TraverseEnum', bytes: 10, kept: true },
    { name: 'SemaOpenMP::SemaOpenMP', ran: true, bytes: 400, kept: true },
    { name: 'SemaHLSL::handleShaderAttr', bytes: 9000, kept: true },
    { name: 'dxstep::exec::Machine::run', bytes: 400, kept: false },
  ];
  const kept = chooseFirst({
    names: functions.map(({ name }) => name),
    bytes: functions.map(({ bytes }) => bytes),
    ran: functions.map(({ ran = false }) => ran),
    callees: functions.map(({ callees = [] }) => callees),
  });
  expect(kept).toEqual(functions.map((each) => each.kept));
});
