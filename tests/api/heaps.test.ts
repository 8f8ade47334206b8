import { expect, test } from 'vitest';
import { inputsOf, execute, followResources } from '../../sdk/node.ts';
import { compile } from './support.ts';

const shader = (attribute = '') => `struct Job { uint Source; uint Target; float Gain; };
cbuffer Root { uint JobIndex; };
${attribute} [numthreads(2, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  ConstantBuffer<Job> job = ResourceDescriptorHeap[JobIndex + 10];
  StructuredBuffer<float> from = ResourceDescriptorHeap[NonUniformResourceIndex(job.Source + i)];
  RWStructuredBuffer<float> to = ResourceDescriptorHeap[job.Target];
  to[i] = from[0] * job.Gain;
}
`;
const run = await compile(shader(), ['-T', 'cs_6_6']);

test('each heap access has its type, index, uniformity and line, and is no binding', () => {
  const { bindings, cbuffers, heap, flags } = run.trace;
  expect(bindings.map(({ name }) => name)).toEqual(['Root']);
  expect(cbuffers.map(({ name }) => name)).toEqual(['Root']);
  expect(heap.map((one) => [one.name, one.type, one.index, one.nonUniform, one.line])).toEqual([
    ['heap.from', 'StructuredBuffer<float>', 'NonUniformResourceIndex(job.Source + i)', true, 6],
    ['heap.to', 'RWStructuredBuffer<float>', 'job.Target', false, 7],
    ['heap.job', 'ConstantBuffer<Job>', 'JobIndex + 10', false, 5],
  ]);
  expect(heap[2].cbuffer.members[0].members.map(({ offset }) => offset)).toEqual([0, 4, 8]);
  const { causes } = flags.set.find(({ name }) => name === 'ResourceDescriptorHeapIndexing');
  expect(causes.map(({ line }) => line).sort()).toEqual([5, 6, 7]);
});

test('a heap access has a story, from its subscript to its dx.op calls', async () => {
  const { entries } = (await followResources(run)).find(({ name }) => name === 'heap.to');
  expect(entries[0]).toMatchObject({ kind: 'declared', source: [{ line: 7 }] });
  expect(entries[0].text).toContain('descriptor heap');
  expect(entries.at(-1).text).toContain('createHandleFromHeap');
  expect(entries.map(({ kind }) => kind)).not.toContain('removed');
});

test('a root signature must allow the heap to be indexed', async () => {
  const check = async (flags) => {
    const { trace } = await compile(shader(`[RootSignature("${flags}CBV(b0)")]`), ['-T', 'cs_6_6']);
    return [trace.rootSignatures[0].missingFlags, trace.diagnostics];
  };
  const flag = 'CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED';
  expect(await check('')).toEqual([
    [flag],
    [expect.objectContaining({ message: expect.stringContaining(flag), line: 6 })],
  ]);
  expect(await check(`RootFlags(${flag}), `)).toEqual([undefined, []]);
});

test('every step reads the descriptors that the indices name', async () => {
  const inputs = `
Buffers:
  - { Name: Root, Format: UInt32, Data: [1] }
  - { Name: Job, Format: UInt32, Data: [20, 30, 0.5] }
  - { Name: A, Format: Float32, Stride: 4, Data: [6] }
  - { Name: B, Format: Float32, Stride: 4, Data: [8] }
  - { Name: Out, Format: Float32, Stride: 4, FillSize: 8 }
DescriptorSets:
  - Resources:
      - { Name: Root, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Job, Kind: ConstantBuffer, HeapIndex: 11 }
      - { Name: A, Kind: StructuredBuffer, HeapIndex: 20 }
      - { Name: B, Kind: StructuredBuffer, HeapIndex: 21 }
      - { Name: Out, Kind: RWStructuredBuffer, HeapIndex: 30 }
`;
  for (const id of ['clang-codegen', 'dxstep-heap-handles', 'dxil-op-lower']) {
    const { buffers } = await execute(run, run.indexOf(id), { inputs });
    expect(buffers.find(({ name }) => name === 'Out').values.map(Number), id).toEqual([3, 4]);
  }
});

test('the made-up inputs fill each descriptor that the shader asks for', async () => {
  const inputs = await inputsOf(run);
  // The made-up JobIndex is 2, and its job has the Source 2 and the Target 3.
  expect(inputs).toMatch(/Kind: ConstantBuffer\s+HeapIndex: 12/);
  expect(inputs).toMatch(/Kind: StructuredBuffer\s+HeapIndex: 3/);
  expect(inputs).toMatch(/Kind: RWStructuredBuffer\s+HeapIndex: 3/);
  const { status, notes } = await execute(run, run.trace.steps.length - 1, { inputs });
  expect([status, notes]).toEqual(['ok', []]);
});
