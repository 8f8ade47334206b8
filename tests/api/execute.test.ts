// The interpreter, on Clang's first IR and on the final DXIL.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { execute, findMiscompile, inputsOf } from '../../sdk/execute/index.ts';
import {
  bothEnds,
  compiled,
  input,
  lastStep,
  module,
  output,
  pipeline,
  runIR,
  twice,
} from './execute-support.ts';

describe('resources', async () => {
  const run = await compiled(`
    cbuffer Params { float Scale; int Bias; float2 Steps[2]; };
    StructuredBuffer<float> In;
    RWStructuredBuffer<float> Out;
    [numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) {
      Out[id] = In[id] * Scale + Bias + Steps[id & 1].y;
    }`);
  const Params = {
    at: 'b0',
    Kind: 'ConstantBuffer',
    Data: ['2.0', -1, 0, 0, 0, '10.0', 0, 0, 0, '20.0', 0, 0],
  };
  const inputs = pipeline({ Params, In: input([1, 2, 3], 'Float32'), Out: output(4, 'Float32') });

  test('reads a cbuffer through implicit bindings, and 0 beyond a buffer', async () => {
    expect(await bothEnds(run, { inputs })).toEqual(twice([11, 23, 15, 19]));
  });

  test('gives the same results at every step', async () => {
    const search = await findMiscompile(run, { inputs });
    expect(search).toMatchObject({ culprit: null, differences: [], skipped: [] });
    expect(search.ran).toBe(run.trace.steps.filter(({ changed }) => changed).length);
  });

  test("lists a thread's accesses, with their lines", async () => {
    const step = lastStep(run);
    const { accesses } = await execute(run, step, { inputs, thread: [3, 0, 0], located: true });
    const found = (name: string) => accesses.filter(({ resource }) => resource === name);
    expect(found('In')).toMatchObject([
      { action: 'load', register: 't0', offset: 12, reach: 'out of bounds' },
    ]);
    expect(found('Params').at(-1)).toMatchObject({
      register: 'b0',
      offset: 32,
      values: ['0', '20', 'padding', 'padding'],
    });
    expect(found('Out')).toMatchObject([
      { action: 'store', offset: 12, size: 4, values: ['19'], source: { line: 6 } },
    ]);
    expect(run.ir(step).split('\n')[found('Out')[0]!.irLine! - 1]).toContain('rawBufferStore');
  });

  test('makes up inputs from the bindings', async () => {
    expect(await inputsOf(run)).toContain('2.5, 3, 0, 0, # Scale, Bias');
    const [first, last] = await bothEnds(run, {});
    expect(first).toEqual(last);
    expect(new Set(first?.slice(0, 4)).size).toBe(4);
  });

  test('says that nothing is bound at a register', async () => {
    const { notes } = await execute(run, 0, { inputs: pipeline({ Params, Out: output(4) }) });
    expect(notes[0]?.message).toContain('Nothing is bound at t0');
  });

  test.each([
    [
      'Buffers:\n  - Name: A\n    Format: Int32\n    Data: [x]',
      'line 4 of the inputs: invalid number',
    ],
    ['Buffers:\n  - { Name: A, Format: Int16, Data: [32768] }', 'out of range'],
    ['Bufers: []', "unknown key 'Bufers'"],
    ['Buffers: [', 'line 1 of the inputs'],
    [pipeline({ Out: output(2 ** 28) }), 'limit of 32 MiB'],
    [pipeline({ A: output(1), B: output(1) }), "'B' is bound at u0, which is taken"],
  ])('refuses the inputs %j', async (bad, message) => {
    await expect(execute(run, 0, { inputs: bad })).rejects.toThrow(message);
  });
});

test('typed buffers, textures, counters and unmapped elements', async () => {
  const run = await compiled(`
    RWStructuredBuffer<int> Out : register(u0);
    Buffer<int4> Pairs : register(t0);
    Texture2D<int> Image : register(t1);
    [numthreads(1, 1, 1)] void main() {
      uint status;
      int4 pair = Pairs.Load(0, status);
      Out[0] = pair.y + 10 * pair.z + 100 * pair.w;
      Out[1] = CheckAccessFullyMapped(status);
      Out[2] = Pairs.Load(1, status).x;
      Out[3] = CheckAccessFullyMapped(status);
      Out[4] = Image[uint2(1, 1)] + Image.Load(int3(0, 0, 1)) + Image[uint2(2, 0)];
      Out[5] = Out.IncrementCounter() + Out.IncrementCounter();
      Out[6] = 99;
    }`);
  const inputs = pipeline({
    Out: { ...output(6), Counter: 5, resource: { HasCounter: true } },
    Pairs: {
      at: 't0',
      Kind: 'Buffer',
      Channels: 2,
      Data: [1, 2, 3, 4],
      resource: { UnmappedElements: [1] },
    },
    Image: {
      at: 't1',
      Kind: 'Texture2D',
      Data: [1, 2, 3, 4, 50],
      OutputProps: { Width: 2, Height: 2, Depth: 1, MipLevels: 2 },
    },
  });
  expect(await bothEnds(run, { inputs })).toEqual(twice([102, 1, 0, 0, 54, 11]));
});

test('a barrier orders groupshared memory across waves and groups', async () => {
  const run = await compiled(`
    RWStructuredBuffer<int> Out : register(u0);
    groupshared int Ring[8];
    groupshared int Total;
    void sync() { GroupMemoryBarrierWithGroupSync(); }
    [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
      Ring[lane] = id;
      if (lane == 0) Total = 0;
      sync();
      InterlockedAdd(Total, 100);
      sync();
      Out[id] = Ring[7 - lane] + Total;
    }`);
  const inputs = pipeline(
    { Out: output(16) },
    { DispatchParameters: { DispatchGroupCount: [2, 1, 1] } },
  );
  const reversed = Array.from({ length: 16 }, (_, id) => 800 + (id ^ 7));
  expect(await bothEnds(run, { inputs, waveSize: 4 })).toEqual(twice(reversed));
  const { notes, buffers } = await execute(run, lastStep(run), { inputs, waveSize: 4 });
  expect([notes, buffers[0]?.racy, buffers[0]?.undefined]).toEqual([[], [], []]);
});

test('lanes meet again after a branch, a call and a loop, but not before a break', async () => {
  const run = await compiled(`
    RWStructuredBuffer<int> Out : register(u0);
    StructuredBuffer<int> In : register(t0);
    int early(uint id) { if (id == 0) return 0; return WaveActiveCountBits(true); }
    [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) {
      int leaving = 0;
      for (int i = 0; i < In[8]; i++)
        if (i == In[id]) { leaving = WaveActiveCountBits(true); break; }
      Out[id] = 100 * early(id) + 10 * leaving + WaveActiveCountBits(true);
    }`);
  const inputs = pipeline({ In: input([0, 1, 1, 2, 2, 2, 9, 0, 4]), Out: output(8) });
  expect(await bothEnds(run, { inputs })).toEqual(twice([28, 728, 728, 738, 738, 738, 708, 728]));
  expect(await bothEnds(run, { inputs, waveSize: 4 })).toEqual(
    twice([14, 324, 324, 314, 424, 424, 404, 414]),
  );
});

test('16- and 64-bit types round as they should', async () => {
  const run = await compiled(
    `RWStructuredBuffer<int> Out : register(u0);
    StructuredBuffer<int> In : register(t0);
    [numthreads(1, 1, 1)] void main() {
      Out[0] = half(In[0]) + half(In[1]);
      Out[1] = int16_t(In[0]) * int16_t(In[0] + 17);
      Out[2] = (int64_t(In[2]) * In[2]) >> 32;
      Out[3] = double(In[2]) + 1;
      Out[4] = float(In[2] + 1);
    }`,
    ['-enable-16bit-types'],
  );
  const inputs = pipeline({ In: input([2048, 1, 2 ** 24]), Out: output(5) });
  expect(await bothEnds(run, { inputs })).toEqual(
    twice([2048, -30720, 65536, 2 ** 24 + 1, 2 ** 24]),
  );
});

test('integer operators agree with BigInt at any width', async () => {
  const operators = {
    add: (a: bigint, b: bigint) => a + b,
    mul: (a: bigint, b: bigint) => a * b,
    sub: (a: bigint, b: bigint) => a - b,
    xor: (a: bigint, b: bigint) => a ^ b,
  };
  const number = fc.bigInt({ min: -(2n ** 100n), max: 2n ** 100n });
  const names = Object.keys(operators) as (keyof typeof operators)[];
  const cases = fc.sample(
    fc.tuple(fc.constantFrom(...names), fc.constantFrom(7, 16, 33, 64, 96), number, number),
    { seed: 1, numRuns: 200 },
  );
  const body = cases.map(
    ([name, bits, a, b], i) => `
      %r${i} = ${name} i${bits} ${BigInt.asIntN(bits, a)}, ${BigInt.asIntN(bits, b)}
      %w${i} = sext i${bits} %r${i} to i128
      %p${i} = getelementptr i8, ptr %out, i32 ${16 * i}
      store i128 %w${i}, ptr %p${i}`,
  );
  const { buffers } = await runIR(module(body.join('')), {
    inputs: pipeline({ Out: output(800, 'Int64') }),
  });
  const words = buffers[0]!.values.map(BigInt);
  expect(
    cases.map((_, i) => (words[2 * i + 1]! << 64n) + BigInt.asUintN(64, words[2 * i]!)),
  ).toEqual(cases.map(([name, bits, a, b]) => BigInt.asIntN(bits, operators[name](a, b))));
});

describe('what cannot be trusted or run', () => {
  const inputs = pipeline({ Out: output(4) });

  test('undefined values spread, unless a sure operand decides', async () => {
    const { buffers } = await runIR(
      module(`
        %slot = alloca i32
        %unset = load i32, ptr %slot
        %sum = add i32 %unset, 1
        %none = and i32 %unset, 0
        %wrapped = add nsw i32 2147483647, 1
        %a = insertelement <4 x i32> splat (i32 7), i32 %sum, i32 0
        %b = insertelement <4 x i32> %a, i32 %none, i32 1
        %c = insertelement <4 x i32> %b, i32 %wrapped, i32 2
        store <4 x i32> %c, ptr %out`),
      { inputs },
    );
    expect(buffers[0]?.undefined).toEqual([0, 2]);
  });

  test('threads that write different values race, and those that write the same do not', async () => {
    const body = `
      %next = getelementptr i32, ptr %out, i32 1
      store i32 %id, ptr %out
      store i32 5, ptr %next`;
    const { buffers, notes } = await runIR(module(body, 4), { inputs });
    expect(buffers[0]?.racy).toEqual([0]);
    expect(notes).toHaveLength(1);
  });

  test('an operation that it lacks is named, if it is reached', async () => {
    const call = (when: boolean) =>
      module(
        `br i1 ${when}, label %call, label %end
        call:
          %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)
          br label %end
        end:`,
        1,
        'declare i32 @dx.op.allocateRayQuery(i32, i32)',
      );
    expect(await runIR(call(true), { inputs })).toMatchObject({
      status: 'unsupported',
      message: expect.stringContaining("'dx.op.allocateRayQuery' (opcode 178)"),
    });
    expect((await runIR(call(false), { inputs })).status).toBe('ok');
  });

  test('a loop without end, a huge dispatch and a huge group exceed a budget', async () => {
    const endless = module('br label %loop\nloop:\nbr label %loop\nnever:');
    expect(await runIR(endless, { inputs, budget: 1e5 })).toMatchObject({
      status: 'limit',
      message: 'the budget of 100000 instructions is used up',
    });
    const huge = pipeline(
      {},
      { DispatchParameters: { DispatchGroupCount: [65535, 65535, 65535] } },
    );
    expect((await runIR(module(''), { inputs: huge })).status).toBe('limit');
    const hungry = module('%big = alloca [4000000 x i32]', 64);
    expect((await runIR(hungry, { inputs })).message).toContain('MiB of memory');
  });

  test('recursion is refused', async () => {
    const text = module(
      'call void @again()',
      1,
      'define void @again() {\ncall void @again()\nret void\n}',
    );
    await expect(runIR(text, { inputs })).rejects.toThrow("'again' is recursive");
  });
});
