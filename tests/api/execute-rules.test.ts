// Conversions, edge cases and textures, as Direct3D's specification has them.

import { describe, expect, test } from 'vitest';
import { execute, findMiscompile } from '../../sdk/execute/index.ts';
import { bothEnds, compiled, input, output, pipeline, twice } from './execute-support.ts';
import { compile } from './support.ts';

const main = (body: string, threads = '1, 1') =>
  `[numthreads(${threads}, 1)] void main(uint i : SV_GroupIndex) { ${body} }`;
const out = (type: string) => `RWStructuredBuffer<${type}> Out : register(u0);`;
const floats = 'StructuredBuffer<float> In : register(t0);';

describe('conversions', () => {
  test('f32tof16 goes toward zero and does not overflow, and frac stays below 1', async () => {
    const run = await compiled(
      floats +
        out('uint') +
        main('Out[i] = i < 5 ? f32tof16(In[i]) : uint(frac(In[i]) * 8);', '6, 1'),
    );
    const inputs = pipeline({
      In: input([0.3, 0.9999, 70000, -70000, 'inf', -1e-9], 'Float32'),
      Out: output(6, 'UInt32'),
    });
    expect(await bothEnds(run, { inputs })).toEqual(
      twice([0x34cc, 0x3bff, 0x7bff, 0xfbff, 0x7c00, 7]),
    );
  });

  test('a typed store clamps what its format cannot hold', async () => {
    const run = await compiled(
      'RWBuffer<uint> U : register(u0); RWBuffer<int> I : register(u1); RWBuffer<float> F : register(u2);' +
        main('U[0] = 70000; I[0] = -40000; F[0] = 1e6;'),
    );
    const narrow = (at: string, Format: string) => ({ at, Kind: 'RWBuffer', Format, FillSize: 2 });
    const inputs = pipeline({
      U: narrow('u0', 'UInt16'),
      I: narrow('u1', 'Int16'),
      F: narrow('u2', 'Float16'),
    });
    for (const [name, value] of Object.entries({ U: 65535, I: -32768, F: 65504 }))
      expect(await bothEnds(run, { inputs }, name)).toEqual(twice([value]));
  });

  test('a missing alpha is 1, out of bounds too', async () => {
    const run = await compiled(
      'Buffer<float4> In : register(t0);' + out('float4') + main('Out[i] = In[i * 9];', '2, 1'),
    );
    const inputs = pipeline({
      In: { ...input([3, 4], 'Float32'), Kind: 'Buffer', Channels: 2 },
      Out: output(8, 'Float32'),
    });
    expect(await bothEnds(run, { inputs })).toEqual(twice([3, 4, 0, 1, 0, 0, 0, 1]));
  });
});

describe('quads of threads', () => {
  test('are squares in a container too', async () => {
    const run = await compiled(out('uint') + main('Out[i] = QuadReadAcrossY(i);', '4, 2'));
    const { buffers } = await execute(await compile(run.container!), 0, {
      inputs: pipeline({ Out: output(8) }),
    });
    expect(buffers[0]?.values.map(Number)).toEqual([4, 5, 6, 7, 0, 1, 2, 3]);
  });

  test('do not move when a dead quad operation is deleted', async () => {
    const run = await compiled(
      out('uint') + main('uint unused = QuadReadAcrossX(i); Out[i] = WavePrefixSum(i);', '4, 2'),
    );
    expect(await findMiscompile(run)).toMatchObject({ culprit: null, differences: [] });
  });
});

describe('textures', () => {
  interface Case {
    type: string;
    size: object;
    texels: number[];
    sampler?: object;
    root?: string;
    /** Each expression with its value. `In[0]` is 64, and `Z` is 0. */
    reads: [string, number][];
  }
  const row = {
    type: 'Texture2D',
    size: { Width: 4, Height: 2, Depth: 1 },
    texels: [0, 1, 2, 3, 4, 5, 6, 7],
  };
  const levels = {
    type: 'Texture2D',
    size: { Width: 2, Height: 2, Depth: 1, MipLevels: 2 },
    texels: [0, 0, 0, 0, 8],
  };
  const faces = [1, 2, 3, 4, 5, 6].flatMap((face) => [face, face, face, face]);
  const cases: Record<string, Case> = {
    'offsets keep their low bits': {
      ...row,
      reads: [
        ['T.GatherRed(S, float2(0.25, 0.5), int2(In[0], 0)).x', 4],
        ['T.GatherRed(S, float2(0.25, 0.5), int2(In[0] + 2, 0)).y', 7],
      ],
    },
    'trilinear filtering blends two levels': {
      ...levels,
      sampler: { MipFilter: 'Linear' },
      reads: [
        ['T.SampleLevel(S, 0.5, 0.25)', 2],
        ['T.SampleGrad(S, 0.5, float2(sqrt(0.5), Z), Z)', 4],
      ],
    },
    'comparisons take gradients and levels': {
      ...levels,
      sampler: { ComparisonOp: 'Less' },
      reads: [
        ['T.SampleCmpGrad(C, 0.5, 1, float2(1, Z), Z)', 1],
        ['T.SampleCmpLevel(C, 0.5, 1, Z)', 0],
        ['T.SampleCmpLevel(C, 0.5, asfloat(0x7fc00000 + In[0]), 1)', 0],
      ],
    },
    'a cube has six faces, filtered across their edges': {
      type: 'TextureCube',
      size: { Width: 2, Height: 2, Depth: 6 },
      texels: faces,
      reads: [
        ['T.SampleLevel(S, float3(-3, Z, Z), 0)', 2],
        ['T.SampleLevel(S, float3(Z, 1, Z), 0)', 3],
        ['T.SampleLevel(S, float3(Z, Z, -1), 0)', 6],
        ['T.SampleLevel(S, float3(1, Z, 1), 0)', 3],
      ],
    },
    'a multisampled texture has a plane for each sample': {
      type: 'Texture2DMS',
      size: { Width: 2, Height: 1, Depth: 1, SampleCount: 4 },
      texels: row.texels,
      reads: [
        ['T.Load(int2(1, 0), 2)', 5],
        ['T.Load(int2(1, 0), In[0])', 0],
        ['T.GetSamplePosition(1).x', 0.375],
      ],
    },
    'a static sampler comes from the root signature': {
      ...row,
      root: 'DescriptorTable(SRV(t0, numDescriptors = 2), UAV(u0)), StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT, addressU = TEXTURE_ADDRESS_WRAP, addressV = TEXTURE_ADDRESS_BORDER)',
      reads: [
        ['T.SampleLevel(S, float2(1.3, 0.1), Z)', 1],
        ['T.SampleLevel(S, float2(0.9, 1.1), Z)', 1],
        ['T.SampleLevel(S, float2(-0.1, 0.9), Z)', 7],
      ],
    },
  };

  test.each(Object.entries(cases))(
    '%s',
    async (_, { type, size, texels, sampler, root, reads }) => {
      const stores = reads.map(([read], index) => `Out[${index}] = ${read};`).join('');
      const compares = stores.includes('Cmp');
      const run = await compiled(
        `StructuredBuffer<int> In : register(t0); ${type}<float> T : register(t1); ${out('float')}
      ${compares ? 'SamplerComparisonState C' : 'SamplerState S'} : register(s0);
      ${root ? `[RootSignature("${root}")]` : ''} ${main(`float Z = In[0] - 64; ${stores}`)}`,
        ['-T', 'cs_6_8'],
      );
      const inputs = pipeline(
        {
          In: input([64]),
          T: { at: 't1', Kind: type, Format: 'Float32', OutputProps: size, Data: texels },
          S: { at: 's0', Kind: 'Sampler' },
          Out: output(reads.length, 'Float32'),
        },
        { Samplers: [{ Name: 'S', ...sampler }] },
      );
      expect(await bothEnds(run, { inputs })).toEqual(
        twice(reads.map(([, value]) => expect.closeTo(value, 4))),
      );
    },
  );

  test('GatherRaw gives whole texels', async () => {
    const run = await compiled(
      'Texture2D<uint> T : register(t0); SamplerState S : register(s0);' +
        out('uint4') +
        main('Out[0] = T.GatherRaw(S, 0.5);'),
      ['-T', 'cs_6_7'],
    );
    const texture = {
      at: 't0',
      Kind: 'Texture2D',
      Format: 'UInt16',
      Channels: 2,
      OutputProps: { Width: 2, Height: 1, Depth: 1 },
      Data: [1, 2, 3, 4],
    };
    const inputs = pipeline(
      { T: texture, S: { at: 's0', Kind: 'Sampler' }, Out: output(4) },
      { Samplers: [{ Name: 'S' }] },
    );
    expect(await bothEnds(run, { inputs })).toEqual(twice([0x20001, 0x40003, 0x40003, 0x20001]));
  });
});
