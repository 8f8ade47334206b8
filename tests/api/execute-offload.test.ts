// Tests in the format of LLVM's offload-test-suite.

import { expect, test } from 'vitest';
import { execute, firstStep, runOffloadTest, type TestOptions } from '../../sdk/execute/index.ts';
import { formatLitResult } from '../../sdk/lit/index.ts';
import { compile, engine } from './support.ts';

interface Parts {
  body?: string;
  expected?: string;
  rule?: string;
  check?: string;
}

function file({
  body = 'Out[0] = Root.x / 3;',
  expected = '0.33333334',
  rule = 'BufferExact',
  check = '# RUN: %offloader %t/inputs.yaml %t.o',
}: Parts = {}) {
  return `#--- third.hlsl
cbuffer Constants : register(b3) { float2 Root; };
RWStructuredBuffer<float> Out : register(u0);
[RootSignature("RootConstants(num32BitConstants = 2, b3), UAV(u0)")]
[numthreads(1, 1, 1)] void third() { ${body} }
//--- inputs.yaml
---
Shaders: [{ Stage: Compute, Entry: third }]
RuntimeSettings:
  DirectX:
    RootParameters:
      - { Kind: Constant, Name: Root }
      - { Kind: RootDescriptor, Resource: { Name: Out, Kind: RWStructuredBuffer } }
Buffers:
  - { Name: Root, Format: Float32, Data: [1, 2] }
  - { Name: Out, Format: Float32, Stride: 4, FillSize: 4 }
  - { Name: Third, Format: Float32, Data: [${expected}] }
Results:
  - { Result: Division, Actual: Out, Expected: Third, Rule: ${rule} }
DescriptorSets: []
...
#--- end
# XFAIL: *
# UNSUPPORTED: DirectX
# REQUIRES: Half
# RUN: split-file %s %t
# RUN: %dxc_target -T cs_6_0 -E third -Fo %t.o %t/third.hlsl
${check}
`;
}

const run = await compile(file(), [], 'third.test');

/** Most cases differ only in their inputs, so they share one compilation. */
function judge(content: string, options: TestOptions = { compile: async () => run }) {
  return runOffloadTest(engine, { files: [{ name: 'third.test', content }] }, options);
}

test('passes as saved on Windows, whatever it says of real devices', async () => {
  expect(await judge(`\ufeff${file().replaceAll('\n', '\r\n')}`, {})).toMatchObject({
    verdict: 'pass',
    ok: true,
  });
});

test('passes from the first IR', async () => {
  expect((await judge(file(), { compile: async () => run, step: firstStep })).ok).toBe(true);
});

test.each([
  ['0.3333333', 'BufferExact', false],
  ['0.3333333', 'BufferFloatULP, ULPT: 1', true],
  ['0.33333328', 'BufferFloatULP, ULPT: 1', false],
  ['0.33', 'BufferFloatEpsilon, Epsilon: 0.01', true],
  ['0.32', 'BufferFloatEpsilon, Epsilon: 0.01', false],
  ['nan', 'BufferFloatEpsilon, Epsilon: 100', false],
  ['0.33333334, 0', 'BufferExact', false],
])('expecting %s by %s gives %s', async (expected, rule, ok) => {
  expect((await judge(file({ expected, rule }))).ok).toBe(ok);
});

test('names the wrong value', async () => {
  expect(formatLitResult(await judge(file({ expected: '7' })))).toContain(
    'Division: Out[0] is 0.33333334, expected 7',
  );
});

test('CHECK lines see the buffers', async () => {
  const check = (value: string) =>
    `# RUN: %offloader %t/inputs.yaml %t.o | FileCheck %s\n# CHECK-LABEL: Stride: 4\n# CHECK-NEXT: Data: [ ${value} ]`;
  expect((await judge(file({ check: check('0.333333') }))).ok).toBe(true);
  expect((await judge(file({ check: check('0.5') }))).ok).toBe(false);
});

test('`not` inverts', async () => {
  const check =
    '# RUN: not %offloader %t/inputs.yaml %t.o 2>&1 | FileCheck %s\n# CHECK: Test failed: Division';
  expect((await judge(file({ check, expected: '7' }))).ok).toBe(true);
  expect((await judge(file({ check }))).ok).toBe(false);
});

test('a mistake in the inputs has its line in the whole file', async () => {
  expect(formatLitResult(await judge(file({ expected: 'seven' })))).toContain(
    'line 17 of the inputs',
  );
});

test('the stepper opens it, with its options, inputs and line numbers', async () => {
  expect(run.trace.options).toMatchObject({ profile: 'cs_6_0', entry: 'third' });
  expect((await execute(run, 0)).results).toEqual([{ name: 'Division', mismatch: null }]);
  const { trace } = await compile(file({ body: 'nonsense;' }), [], 'third.test');
  expect(trace.diagnostics[0]).toMatchObject({ file: 'third.test', line: 5 });
});
