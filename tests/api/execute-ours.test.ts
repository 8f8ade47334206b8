// The interpreter as a check on dxstep's own passes: results are equal before and after them.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { execute, findMiscompile } from '../../sdk/execute/index.ts';
import { bothEnds, compiled, input, output, pipeline, twice } from './execute-support.ts';
import { anyProgram, spell } from './older-cbuffers.ts';
import { compile } from './support.ts';

const olderLayout =
  'target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"\n';

test("the upgrade's cbuffer rewriting", async () => {
  const inputs = pipeline({
    CB: {
      at: 'b0',
      Kind: 'ConstantBuffer',
      Format: 'UInt16',
      Data: Array.from({ length: 8192 }, (_, i) => i + 1),
    },
    Out: { ...output(64, 'UInt16'), Kind: 'RWByteAddressBuffer' },
  });
  for (const program of fc.sample(anyProgram, { seed: 7, numRuns: 20 })) {
    const { text, offsets } = spell(program, true);
    // Only the cbuffer is to be old: LLVM cannot read the older intrinsic.
    const run = await compile(olderLayout + text.replaceAll('i1 false, ', ''), ['--passes=verify']);
    expect(run.trace.steps[0]?.pass).toBe('dxstep-upgrade');
    const [before, after] = await Promise.all(
      [-1, 0].map((step) => execute(run, step, { inputs })),
    );
    const values = before!.buffers.find(({ name }) => name === 'Out')!.values;
    expect(values[0]).toBe(String(offsets[0]! / 2 + 1));
    expect(after!.digest).toBe(before!.digest);
  }
});

const texels = { Data: [10, 20, 30, 40], OutputProps: { Width: 2, Height: 2, Depth: 1 } };

interface Case {
  /** Those of our passes that the shader needs. */
  passes: string[];
  declarations?: string;
  body: string;
  args?: string[];
  buffers?: Parameters<typeof pipeline>[0];
  /** From four threads, with `In` holding 3, 1, 2, 0. */
  out: number[];
}

const extensions: Record<string, Case> = {
  'atomics on groupshared memory and on buffers': {
    passes: [
      'dxstep-operations',
      'dxstep-resource-access',
      'dxstep-wrap-handles',
      'dxstep-op-lower',
    ],
    declarations: 'groupshared int Least;',
    body: `Least = 9;
      GroupMemoryBarrierWithGroupSync();
      InterlockedMin(Least, In[id] - 5);
      InterlockedMax(Out[0], In[id]);
      InterlockedXor(Out[1], 1 << id);
      GroupMemoryBarrierWithGroupSync();
      if (id == 0) { InterlockedCompareStore(Out[2], 0, Least); InterlockedCompareStore(Out[3], 1, 7); }`,
    out: [3, 15, -5, 0],
  },
  'texture stores and sizes': {
    passes: ['dxstep-resource-access', 'dxstep-op-lower'],
    declarations: 'RWTexture2D<int> Image : register(u1);',
    body: `uint width, height;
      Image.GetDimensions(width, height);
      Image[uint2(id % 2, id / 2)] += In[id];
      AllMemoryBarrierWithGroupSync();
      Out[id] = Image[uint2(id / 2, id % 2)] + 100 * width;`,
    buffers: { Image: { at: 'u1', Kind: 'RWTexture2D', ...texels } },
    out: [213, 232, 221, 240],
  },
  'sampling and gathering': {
    passes: ['dxstep-op-lower'],
    declarations: 'Texture2D<float> Image : register(t1); SamplerState Smooth : register(s0);',
    body: 'Out[id] = Image.Gather(Smooth, 0.5)[id] + 10 * Image.SampleLevel(Smooth, 0.5, 0);',
    buffers: {
      Image: { at: 't1', Kind: 'Texture2D', Format: 'Float32', ...texels },
      Smooth: { at: 's0', Kind: 'Sampler' },
    },
    out: [280, 290, 270, 260],
  },
  'wave and quad operations': {
    passes: ['dxstep-operations', 'dxstep-op-lower'],
    body: 'Out[id] = 100 * WaveReadLaneFirst(In[id]) + 10 * QuadReadLaneAt(In[id], 2) + WaveMatch(id / 2).x;',
    out: [323, 323, 332, 332],
  },
  'a choice between resources': {
    passes: ['dxstep-split-resource-choices'],
    declarations: 'StructuredBuffer<int> Other : register(t1);',
    body: 'StructuredBuffer<int> from = In; if (In[id] > 1) from = Other; Out[id] = from[id];',
    buffers: { Other: { ...input([5, 6, 7, 8]), at: 't1' } },
    out: [5, 1, 7, 0],
  },
  'a 3D texture': {
    passes: ['dxstep-op-lower'],
    declarations: 'Texture3D<int> Volume : register(t1);',
    body: 'Out[id] = Volume.Load(int4(In[id] % 2, 0, In[id] / 2, 0));',
    buffers: {
      Volume: {
        at: 't1',
        Kind: 'Texture3D',
        ...texels,
        OutputProps: { Width: 2, Height: 1, Depth: 2 },
      },
    },
    out: [40, 20, 30, 10],
  },
  'handles in variables, unoptimized': {
    passes: ['dxstep-promote-handles'],
    declarations: 'int read(StructuredBuffer<int> from, uint at) { return from[at]; }',
    body: 'StructuredBuffer<int> copy = In; Out[id] = read(copy, 3 - id);',
    args: ['-Od'],
    out: [0, 2, 1, 3],
  },
  'an unbounded array without a register': {
    passes: ['dxstep-bind-unbounded'],
    declarations: 'StructuredBuffer<int> Rest[];',
    body: 'Out[id] = Rest[0][In[id]];',
    buffers: { Rest: { ...input([5, 6, 7, 8]), at: 't1' } },
    out: [8, 6, 7, 5],
  },
  'a tbuffer': {
    passes: ['dxstep-texture-buffers'],
    declarations: 'tbuffer Table : register(t1) { int First; int2 Pairs[2]; };',
    body: 'Out[id] = First + Pairs[In[id] % 2].y;',
    buffers: {
      Table: {
        at: 't1',
        Kind: 'Buffer',
        Channels: 4,
        Data: [100, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0, 0],
      },
    },
    out: [104, 104, 102, 102],
  },
  'structs in memory': {
    passes: ['dxstep-flatten-structs'],
    declarations: 'struct Item { int2 Pair; float Half; }; groupshared Item Items[4];',
    body: `Items[id].Pair = int2(In[id], id); Items[id].Half = 0.5 * In[id];
      GroupMemoryBarrierWithGroupSync();
      Item mine[3] = {Items[0], Items[1], Items[3 - id]};
      Out[id] = 100 * mine[In[id] % 3].Pair.x + 10 * Items[3 - id].Half + mine[2].Pair.y;`,
    out: [303, 112, 106, 315],
  },
  'copies and fills': {
    passes: ['dxstep-expand-copies'],
    declarations: 'struct Item { float Scale; int Slots[6]; }; groupshared Item Items[8];',
    body: `Item mine = (Item)0; mine.Slots[In[id]] = id + 1; mine.Scale = 10;
      Items[id] = mine;
      GroupMemoryBarrierWithGroupSync();
      Items[4 + In[id]] = Items[id];
      GroupMemoryBarrierWithGroupSync();
      Out[id] = Items[4 + id].Slots[id] * Items[4 + id].Scale + Items[4 + id].Slots[5];`,
    out: [40, 20, 30, 10],
  },
  'a choice of variables': {
    passes: ['dxstep-expand-address-tables', 'dxstep-split-resource-choices'],
    declarations: 'groupshared int Low[2], Middle[3], High[4];',
    body: `int old;
      Low[id & 1] = 10; Middle[id % 3] = 20; High[id] = 30;
      GroupMemoryBarrierWithGroupSync();
      switch (In[id]) {
      case 0: InterlockedXor(Low[1], 1, old); break;
      case 1: InterlockedXor(Middle[2], 1, old); break;
      case 2: InterlockedXor(High[0], 1, old); break;
      default: old = 7;
      }
      GroupMemoryBarrierWithGroupSync();
      Out[id] = 100 * old + Low[id & 1] + Middle[id % 3] + High[id];`,
    out: [761, 2061, 3061, 1061],
  },
  'a variable read as another type': {
    passes: ['dxstep-retype-accesses'],
    declarations: 'groupshared float Last[4];',
    body: `float old; Last[id] = 0.5 * id;
      GroupMemoryBarrierWithGroupSync();
      InterlockedExchange(Last[In[id]], 2.0 * id, old);
      GroupMemoryBarrierWithGroupSync();
      Out[id] = 100 * old + Last[id];`,
    out: [156, 52, 104, 0],
  },
  'an index that is used twice': {
    passes: ['dxstep-merge-offsets'],
    declarations: 'groupshared int Grid[4][4];',
    body: `for (int i = 0; i < 4; ++i) Grid[id][i] = 10 * id + i;
      GroupMemoryBarrierWithGroupSync();
      int at = In[id];
      InterlockedMax(Out[id], Grid[at][at]);`,
    out: [33, 11, 22, 0],
  },
  'small structs that are swapped': {
    passes: ['dxstep-retype-accesses'],
    declarations: 'struct Hit { float Distance; int Id; }; groupshared Hit Hits[8];',
    body: `Hits[id].Distance = 10 * id; Hits[id].Id = id + 1;
      GroupMemoryBarrierWithGroupSync();
      Hits[4 + id] = Hits[In[id]];
      GroupMemoryBarrierWithGroupSync();
      InterlockedMax(Out[id], int(Hits[7 - id].Distance) + Hits[7 - id].Id);`,
    out: [1, 23, 12, 34],
  },
  'idioms of arithmetic': {
    passes: ['dxstep-expand-idioms'],
    body: `uint u = uint(In[id]) << 24, top = 0xfffffffe + In[id] < 0xfffffffe ? ~0u : 0xfffffffe + In[id];
      uint swapped = u * 3 + In[3 - id] * 0x10100;
      swapped = (swapped >> 24) | ((swapped >> 8) & 0xff00) | ((swapped << 8) & 0xff0000) | (swapped << 24);
      int order = In[id] > 1 ? 1 : In[id] < 1 ? -1 : 0;
      Out[id] = swapped + 10 * exp2(float(In[id])) + 100 * order + 1000 * ~top;`,
    out: [189, 131607, 65938, 198286],
  },
  'an array of structs in a cbuffer, unoptimized': {
    passes: ['dxstep-count-rows'],
    declarations:
      'struct Light { int First; int4 Color; int2 Last; }; cbuffer Scene { Light Lights[4]; };',
    body: 'Out[id] = 1000 * Lights[In[id]].First + Lights[id].Last.y;',
    args: ['-Od'],
    buffers: {
      Scene: {
        at: 'b0',
        Data: Array.from({ length: 48 }, (_, word) => word),
        Kind: 'ConstantBuffer',
      },
    },
    out: [36009, 12021, 24033, 45],
  },
  'a narrowed switch': {
    passes: ['dxstep-widen-switches'],
    body: `switch ((In[id] * 200) & 255) {
      case 88: InterlockedMax(Out[id], 5); break;
      case 200: Out[id] = 9; break;
      }`,
    out: [5, 9, 0, 0],
  },
  'arithmetic that the optimizer narrowed': {
    passes: ['dxstep-widen-integers'],
    body: `const uint wide = In[id] * 200 + 7;
      InterlockedMax(Out[id], (wide & 255) % 11 + 100 * ((wide * 200 & 65535) / 1000));`,
    out: [5507, 4109, 1508, 107],
  },
  'minimum precision': {
    passes: ['dxstep-min-precision'],
    body: `const min16float large = 2048, small = In[id];
      const min16uint2 pixel = uint2(In[id], id) * 0x10003;
      const min16float sum = large + small;
      Out[id] = (int)sum + 10000 * (int)(pixel.x % 8) + 100000 * (int)(pixel.y % 8);`,
    out: [12052, 332048, 662050, 102048],
  },
  'packed bytes and their differences': {
    passes: ['dxstep-operations'],
    body: `const uint4 sums = msad4(0x0A05, uint2(pack_u8(int4(In[id], 20, 1, 1)), 0), 0);
      const int4 clamped = unpack_s8s32(pack_clamp_s8(int4(In[id] * 100, -200, 0, 0)));
      Out[id] = sums.x + 100 * sums.y + 10000 * (clamped.x + clamped.y);`,
    out: [-7588, -277586, -7587, -1277585],
  },
  'a literal in an atomic operation on raw memory': {
    passes: ['dxstep-operations'],
    declarations: 'RWByteAddressBuffer Raw : register(u1);',
    body: `const int five = 5;
      Raw.Store(4 * id, -1);
      if (id == 0) Raw.InterlockedMin(0, 5);
      if (id == 1) Raw.InterlockedMin(4, five);
      if (id == 2) Raw.InterlockedMin(8, -5);
      if (id == 3) Raw.InterlockedMax(12, 2 + 3);
      Out[id] = Raw.Load(4 * id);`,
    buffers: { Raw: { ...output(4), at: 'u1', Kind: 'RWByteAddressBuffer' } },
    out: [5, -1, -5, -1],
  },
  'a member of a cbuffer that is chosen at run time': {
    passes: ['dxstep-count-rows', 'dxstep-split-resource-choices'],
    declarations: `struct Row { int4 low, high; };
      struct Table { Row rows[2]; int2 first, second; };
      ConstantBuffer<Table> Words : register(b0);`,
    body: `int2 pair;
      if (In[id] > 1) pair = Words.first; else pair = Words.second;
      InterlockedMax(Out[id].x, 100 * pair.y + Words.rows[id & 1].high[In[id]]);`,
    buffers: {
      Words: {
        at: 'b0',
        Data: Array.from({ length: 20 }, (_, word) => word),
        Kind: 'ConstantBuffer',
      },
    },
    out: [1707, 1913, 1706, 1912],
  },
  'precise, and the dialect': {
    passes: ['dxstep-precise', 'dxstep-dialect'],
    body: `precise float sum = (In[id] + 16777216.0) - 16777216.0;
      for (int i = 0; i < In[id]; ++i) {}
      int2 above = int2(In[id], id) > 1;
      Out[id] = 100 * sum + 10 * i + above.x + max(float2x2(1, 2, 3, 4), 2)[0][0];`,
    args: ['-HV', '2018'],
    out: [433, 12, 223, 2],
  },
};

test.each(Object.entries(extensions))(
  '%s',
  async (_, { passes, declarations = '', body, args, buffers, out }) => {
    const run = await compiled(
      `StructuredBuffer<int> In : register(t0);
    RWStructuredBuffer<int> Out : register(u0);
    ${declarations}
    [numthreads(4, 1, 1)] void main(uint id : SV_DispatchThreadID) { ${body} }`,
      args,
    );
    const more = buffers?.Smooth ? { Samplers: [{ Name: 'Smooth' }] } : {};
    const inputs = pipeline({ In: input([3, 1, 2, 0]), Out: output(4), ...buffers }, more);
    expect(run.trace.steps.map(({ pass }) => pass)).toEqual(expect.arrayContaining(passes));
    expect(await bothEnds(run, { inputs })).toEqual(twice(out));
    expect(await findMiscompile(run, { inputs })).toMatchObject({
      culprit: null,
      differences: [],
      skipped: [],
    });
  },
);
