import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Runtime } from '../../wasm-bindings/worker/runtime.ts';
import { root } from './support.ts';

test('a step is announced before its pass runs, and ended after what it prints', async () => {
  const module = await WebAssembly.compile(await readFile(join(root, 'engine/dxstep.wasm')));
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
