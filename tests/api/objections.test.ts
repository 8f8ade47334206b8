// Errors about registers and root signatures lead to their lines.

import { expect, test } from 'vitest';
import { compile } from './support.ts';

async function errorsOf(source: string, args = ['-T', 'cs_6_6']) {
  const { diagnostics } = (await compile(source, args, 'a.hlsl')).trace;
  return diagnostics.filter(({ severity }) => severity === 'error');
}

const shader = (layout: string) => `Buffer<float> In : register(t0);
RWBuffer<float> Out : register(u3);
#define Layout "${layout}"
[RootSignature(Layout)] [numthreads(1, 1, 1)]
void main() { Out[0] = In[0]; }
`;

test('each overlap is at the later resource, with a note at the earlier', async () => {
  const errors = await errorsOf(`RWBuffer<float> Wide[4] : register(u0);
Buffer<float> Apart : register(t1);
RWBuffer<float> Second : register(u1);
RWBuffer<float> Third : register(u3);
[numthreads(1, 1, 1)] void main() { Wide[0][0] = Second[0] + Third[0] + Apart[0]; }`);
  const related = [{ line: 1, message: 'Wide takes u0–u3 in space 0' }];
  expect(errors).toMatchObject([
    { message: expect.stringContaining('resource Second'), file: 'a.hlsl', line: 3, related },
    { message: expect.stringContaining('resource Third'), file: 'a.hlsl', line: 4, related },
  ]);
});

test('in IR, an overlap is where the handle is made', async () => {
  const type = 'target("dx.TypedBuffer", i32, 1, 0, 1)';
  const use = (name: string, first: number, count: number) => `
  %${name} = call ${type} @llvm.dx.resource.handlefrombinding(i32 0, i32 ${first}, i32 ${count}, i32 0, ptr null)
  call void @llvm.dx.resource.store.typedbuffer(${type} %${name}, i32 0, i32 1)`;
  const { trace } = await compile(`target triple = "dxil-pc-shadermodel6.6-library"
define void @f() "hlsl.export" {${use('a', 0, 2)}${use('b', 1, 1)}
  ret void
}`);
  expect(trace.diagnostics).toMatchObject([{ line: 5, related: [{ line: 3 }] }]);
});

test.for([
  ['DescriptorTable(SRV(t0))', 'does not have a binding', 2, 'Out takes u3 in space 0'],
  [
    'SRV(t0), DescriptorTable(UAV(u3))',
    'root descriptors can only be',
    1,
    'In takes t0 in space 0',
  ],
] as const)('what does not fit %s is at its declaration', async ([layout, message, line, note]) => {
  expect(await errorsOf(shader(layout))).toMatchObject([
    {
      message: expect.stringContaining(message),
      line,
      notes: [note, expect.stringContaining('the root signature is that of main')],
      related: [{ line: 5 }],
    },
  ]);
});

test('a run with extensions has the lines too', async () => {
  const source = shader('DescriptorTable(SRV(t0))').replace(
    'Out[0] = In[0]',
    'RWBuffer<float> Far = ResourceDescriptorHeap[1]; Far[0] = Out[0] = In[0]',
  );
  expect(await errorsOf(source)).toContainEqual(
    expect.objectContaining({
      message: expect.stringContaining('does not have a binding'),
      line: 2,
    }),
  );
});

test("a typo in a root signature's macro is in the macro", async () => {
  const source = shader('DescriptorTable(SRV(t0)), " \\\n  "DescriptorTable(UVA(u3))');
  expect((await errorsOf(source))[0]).toMatchObject({ line: 4, column: 20 });
});
