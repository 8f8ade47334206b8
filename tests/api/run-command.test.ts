// `dxstep run`: what it prints, and its exit statuses.

import { expect, test } from 'vitest';
import { runCli, temporaryFolder } from './cli-support.ts';
import { input, output, pipeline } from './execute-support.ts';

const shader = `StructuredBuffer<int> In : register(t0);
RWStructuredBuffer<int> Out : register(u0);
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) { Out[id] = In[id] * -3; }
`;
const inputs = pipeline({ In: input([1, 2]), Out: output(2) });

const offloadTest = (expected: string) => `#--- a.hlsl
${shader}//--- inputs.yaml
${inputs}
#--- end
# RUN: split-file %s %t
# RUN: %dxc_target -T cs_6_0 -Fo %t.o %t/a.hlsl
# RUN: %offloader %t/inputs.yaml %t.o | FileCheck %s
# CHECK: Data: [ ${expected} ]
`;

const folder = temporaryFolder({
  'a.hlsl': shader,
  'in.yaml': inputs,
  'bad.yaml': 'Buffers: 3',
  'large.yaml': pipeline({ Out: output(2 ** 24) }),
  'edit.ll': 'define vod @main()',
  'right.test': offloadTest('-3, -6'),
  'wrong.test': offloadTest('-3, 6'),
});

test.each([
  [
    'a.hlsl --inputs=in.yaml --thread=1',
    0,
    /0: -3, -6\n[^]*a\.hlsl:3: store Out \(u0\) at byte 4: -6/,
  ],
  ['a.hlsl --find-miscompile', 0, /^No miscompile in the \d+ steps/],
  ['a.hlsl --find-miscompile --continue=edit.ll --after=dxil-legalize', 1, /^The search could not/],
  ['a.hlsl --inputs=bad.yaml', 1, /line 1 of the inputs/],
  ['a.hlsl --wave-size=3', 2, /--wave-size takes one of/],
  ['a.hlsl --budget=5', 3, /stopped: .*budget/],
  ['a.hlsl --inputs=large.yaml', 3, /exceed the limit of 32 MiB/],
  ['right.test', 0, /^PASS: right/m],
  ['wrong.test --step=first', 1, /^FAIL: wrong/m],
])('%s exits with %d', (line, expected, text) => {
  const { status, stdout, stderr } = runCli(folder, ['run', ...line.split(' ')]);
  expect(stdout + stderr).toMatch(text);
  expect(status).toBe(expected);
});
