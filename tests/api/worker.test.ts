import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Runtime } from '../../wasm-bindings/worker/runtime.ts';
import { root } from './support.ts';

const module = await WebAssembly.compile(await readFile(join(root, 'engine/dxstep.wasm')));

test('a step is announced before its pass runs, and ended after what it prints', async () => {
  const messages: string[][] = [];
  const runtime = await Runtime.create(module, (message) => {
    if ('events' in message) messages.push(message.events.map(([json]) => JSON.parse(json).type));
    else messages.push(['stream' in message ? 'printed' : Object.keys(message)[0]]);
  });
  runtime.run({
    command: 'compile',
    request: { file: 'a.ll', args: ['--passes=print<domtree>,instcombine'] },
    files: { 'a.ll': 'define void @f() {\n  ret void\n}\n' },
    disk: false,
    gather: false,
  });
  // The caller ends the worker at the time limit, and must know by then which pass is running.
  expect(messages.slice(-5)).toEqual([
    ['begin'],
    ['printed'],
    ['end', 'begin'],
    ['end'],
    ['ending'],
  ]);
});

test('a command registers nothing with Embind, which would keep it for good', async () => {
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  let registered = 0;
  const spy = vi.spyOn(WebAssembly, 'instantiate').mockImplementation((code, imports = {}) => {
    const register = imports.env._emval_get_method_caller as (...args: number[]) => number;
    imports.env._emval_get_method_caller = (...args: number[]) => (registered++, register(...args));
    return instantiate(code, imports);
  });
  onTestFinished(() => spy.mockRestore());
  const runtime = await Runtime.create(module, () => undefined);
  const atStart = registered;
  runtime.run({
    command: 'compile',
    request: { file: 'a.hlsl', args: ['-T', 'cs_6_6'] },
    files: { 'a.hlsl': '#include "b.hlsli"\n', 'b.hlsli': '[numthreads(1, 1, 1)] void main() {}' },
    disk: false,
    gather: false,
  });
  expect(atStart).toBeGreaterThan(0);
  expect(registered).toBe(atStart);
});
