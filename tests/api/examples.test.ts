// Every example opens where its index says, and the five first behaviours have their exact values.

import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { examples, examplesFolder, linesAt, runExample } from './examples.ts';
import { engine } from './support.ts';

const outcomes: Record<string, string> = {
  'no-room.hlsl': 'error',
  'forward-not-global.ll': 'error',
  'forward-two-handles.ll': 'error',
  'forward-too-early.ll': 'error',
  'crash.hlsl': 'crash',
};

test('the index lists every example', () => {
  const files = readdirSync(examplesFolder).filter((name) => /\.(hlsl|ll)$/.test(name));
  expect(examples.map(({ file }) => file).sort()).toEqual(files.sort());
});

test.each(examples)('$file opens at a step that matters', async ({ file, step }) => {
  const run = await runExample(file);
  const { status, steps } = run.trace;
  expect(status).toBe(outcomes[file] ?? 'ok');
  const draws = ['globe.hlsl', 'sunset.hlsl', 'julia.hlsl'].includes(file);
  expect(run.extended && !draws).toBe(
    [
      'tinted.hlsl',
      'texture-store.hlsl',
      'bindless.hlsl',
      'geometry.hlsl',
      'tessellation.hlsl',
      'mesh.hlsl',
    ].includes(file) || file.startsWith('ray-'),
  );
  expect(steps.find(({ id }) => id === step)).toMatchObject(
    status === 'ok' ? { changed: true } : { failed: true },
  );
});

describe('pass notes', () => {
  test('cover every pass that changes an example', async () => {
    const steps = (await Promise.all(examples.map(({ file }) => runExample(file)))).flatMap(
      (run) => run.trace.steps,
    );
    expect([
      ...new Set(
        steps.filter((step) => step.changed && !step.description).map((step) => step.pass),
      ),
    ]).toEqual([]);
  });

  test('cover the whole back end, and mark its resource passes', async () => {
    const { content } = examples[0]!;
    const args = ['-Fo', 'out.dxil', '-Fc', 'out.txt'];
    const { trace } = await engine.compile({ files: [{ name: 'a.hlsl', content }], args });
    const described = trace.steps.filter((step) => step.description).map((step) => step.pass);
    expect(described).toEqual(
      expect.arrayContaining([...(await engine.info()).backend, 'dxil-pretty-printer']),
    );
    expect(trace.steps.filter((step) => step.resource).map((step) => step.pass)).toEqual([
      'dxil-cbuffer-access',
      'dxil-remove-unused-resources',
      'dxil-resource-access',
      'dxil-forward-handle-accesses',
      'dxil-resource-implicit-binding',
      'dxil-translate-metadata',
      'dxil-post-optimization-validation',
      'dxil-op-lower',
    ]);
  });
});

describe('handle forwarding', () => {
  test('replaces both loads with the created handle', async () => {
    const run = await runExample('forward-handles.ll');
    const pass = 'dxil-forward-handle-accesses';
    expect(run.ir(run.indexOf(pass)! - 1).match(/= load /g)).toHaveLength(2);
    expect(linesAt(run, pass, '= load ')).toEqual([]);
    expect(
      linesAt(run, pass, '%created, i32').map((line) => line.slice(line.indexOf('%created'))),
    ).toEqual(['%created, i32 0, i32 0, i32 10)', '%created, i32 1, i32 0, i32 20)']);
  });

  test.each([
    ['forward-not-global.ll', 'Load of "slot" is not a global resource handle'],
    ['forward-two-handles.ll', 'Handle at "new" overwrites handle at "old"'],
    ['forward-too-early.ll', 'Load at "early" is not dominated by handle creation at "created"'],
  ])('refuses %s', async (file, message) => {
    const { diagnostics } = (await runExample(file)).trace;
    expect(diagnostics).toMatchObject([
      { severity: 'error', message, pass: 'dxil-forward-handle-accesses' },
    ]);
  });
});

describe('implicit binding', () => {
  test('gives the first fit, in declaration order', async () => {
    const { bindings } = (await runExample('first-fit.hlsl')).trace;
    expect(
      bindings.map((one) => [one.name, one.class, one.register, one.count, one.implicit]),
    ).toEqual([
      ['Rain', 'SRV', 0, 1, true],
      ['Snow', 'UAV', 0, 1, true],
      ['Height', 'UAV', 1, 1, false],
      ['Wind', 'UAV', 2, 2, true],
      ['Water', 'UAV', 4, 1, false],
      ['Layers', 'UAV', 5, 3, true],
    ]);
  });

  test('fails where no gap is wide enough', async () => {
    const { diagnostics, bindings } = (await runExample('no-room.hlsl')).trace;
    expect(diagnostics).toMatchObject([
      { message: 'resource cannot be allocated', pass: 'dxil-resource-implicit-binding' },
    ]);
    expect(bindings.map(({ name, register, count }) => [name, register, count])).toEqual([
      ['Counter', 2, 1],
      ['Archive', 4, null],
      ['Frames', null, 3],
    ]);
  });
});

test('cbuffer members become offsets, then rows', async () => {
  const run = await runExample('cbuffer-rows.hlsl');
  const [lighting] = run.trace.cbuffers;
  expect(lighting!.size).toBe(96);
  expect(lighting!.members.map(({ name, offset, size }) => [name, offset, size])).toEqual([
    ['Direction', 0, 12],
    ['Strength', 12, 4],
    ['Weights', 16, 36],
    ['Fade', 52, 8],
    ['Colors', 64, 32],
  ]);
  const lastOperands = (step: string, callee: string) =>
    linesAt(run, step, callee)
      .filter((line) => line.startsWith('%'))
      .map((line) => /i32 (\S+)\)[^)]*$/.exec(line)![1]!);
  expect(lastOperands('dxil-cbuffer-access', 'getpointer.p2')).toEqual(['12', '16', '52', '64']);
  const rows = lastOperands('dxil-resource-access', 'load.cbufferrow.4');
  expect(rows.slice(0, 3)).toEqual(['0', '3', '3']);
  // The last row is the thread's index, plus 4, plus the offset within the element.
  expect(rows[3]).toBe('%3');
  expect(linesAt(run, 'dxil-resource-access', ' = add i32')).toEqual([
    '%2 = add i32 %1, 4',
    '%3 = add i32 %2, 0',
  ]);
});

test('a load with a status sets TiledResources', async () => {
  const run = await runExample('load-status.hlsl');
  expect(run.trace.flags).toMatchObject({
    module: '0x1000',
    features: '0x100',
    set: [{ name: 'TiledResources' }],
  });
  expect(
    linesAt(run, 'dxil-op-lower', 'call i1 @dx.op.checkAccessFullyMapped.i32(i32 71,'),
  ).toHaveLength(1);
});

test('raw and structured buffers set their flag, and typed ones do not', async () => {
  expect((await runExample('raw-buffers.hlsl')).trace.flags).toMatchObject({
    module: '0x10',
    features: '0x0',
    set: [
      {
        name: 'EnableRawAndStructuredBuffers',
        causes: [
          { text: expect.stringContaining('Prices') },
          { text: expect.stringContaining('Taxes') },
        ],
      },
    ],
  });
  expect((await runExample('typed-buffers.hlsl')).trace.flags).toMatchObject({
    module: '0x0',
    features: '0x0',
    set: [],
  });
});
