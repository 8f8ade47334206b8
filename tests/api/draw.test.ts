// The rasterizer, by Direct3D's rules.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { execute } from '../../sdk/execute/index.ts';
import { drawn, scene, shader, target, valuesAt, whole } from './draw-support.ts';
import { lastStep } from './execute-support.ts';

const vertex = await shader(
  `void VS(inout float4 p : POSITION, inout float v : VALUE, out float4 at : SV_Position) { at = p; }`,
  'VS',
);

async function pixel(parameters: string, body: string, before = '') {
  const run = await shader(`${before}\nfloat PS(${parameters}) : SV_Target { ${body} }`);
  return Object.assign((inputs: string, name?: string) => drawn(run, inputs, name, vertex), {
    run,
  });
}

const value = await pixel('float v : VALUE', 'return v;');
const counter = { Name: 'Count', Format: 'UInt32', Stride: 4, FillSize: 256 };
const withCounter = {
  Buffers: [counter],
  DescriptorSets: [
    {
      Resources: [
        { Name: 'Count', Kind: 'RWStructuredBuffer', DirectXBinding: { Register: 0, Space: 0 } },
      ],
    },
  ],
};
const count = 'RWStructuredBuffer<uint> Count : register(u0);';

describe('coverage', () => {
  test('a centre on a top or left edge is in, and one on a bottom or right edge is out', async () => {
    const [left, right, top, bottom] = [-0.75, 0.25, 0.75, -0.25];
    const corner = (x: number, y: number) => [x, y, 0.5, 1, 1];
    const strip = [
      corner(left, top),
      corner(left, bottom),
      corner(right, top),
      corner(right, bottom),
    ];
    expect(await value(scene(strip, [4, 4], { Bindings: { Topology: 'TriangleStrip' } }))).toEqual([
      1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
    ]);
  });

  test('a fan covers each pixel exactly once, wherever its centre is', async () => {
    const { run } = await pixel(
      'float4 at : SV_Position',
      'InterlockedAdd(Count[uint(at.y) * 8 + uint(at.x)], 1); return 0;',
      count,
    );
    const sixteenths = fc.integer({ min: -15, max: 15 }).map((n) => n / 16);
    const rim = [
      [-1, -1],
      [500, -1],
      [1, 1],
      [-1, 300],
      [-1, -1],
    ];
    for (const [x, y] of fc.sample(fc.tuple(sixteenths, sixteenths), { seed: 3, numRuns: 12 })) {
      const fan = rim
        .slice(1)
        .flatMap((to, i) => [[x, y], rim[i]!, to].map((at) => [...at, 0.5, 1, 0]));
      const options = { inputs: scene(fan, [8, 8], withCounter), partner: { run: vertex } };
      expect(new Set(await valuesAt(run, lastStep(run), options, 'Count'))).toEqual(new Set([1]));
    }
  });

  test('the near and the far plane clip', async () => {
    const slope = [
      [-1, 1, -0.5, 1, 1],
      [-1, -3, -0.5, 1, 1],
      [3, 1, 3.5, 1, 1],
    ];
    expect(await value(scene(slope, [4, 1]))).toEqual([0, 1, 1, 0]);
  });

  test('a vertex behind the eye is clipped, and one that is no number draws nothing', async () => {
    const behind = [
      [-4, -1, 0.5, 1, 1],
      [4, -1, 0.5, 1, 1],
      [0, -1, -1.5, -1, 1],
    ];
    expect(await value(scene(behind, [2, 2]))).toEqual([0, 0, 0, 0]);
    const broken = scene(whole(0.25, 1), [2, 1]).replace('0.25', 'nan');
    expect(await value(broken)).toEqual([0, 0]);
  });

  test.each([
    [{ CullMode: 'Back' }, 1],
    [{ CullMode: 'Front' }, 0],
    [{ CullMode: 'Back', FrontCounterClockwise: false }, 0],
  ])('a counter-clockwise triangle with %j gives %d', async (Bindings, seen) => {
    expect(await value(scene(whole(0.5, 1), [1, 1], { Bindings }))).toEqual([seen]);
  });
});

describe('interpolation', () => {
  const deep = [
    [-1, -1, 0.5, 1, 12],
    [1, -1, 0.5, 1, 0],
    [0, 1, 0.5, 2, 0],
  ];

  test('corrects for perspective', async () => {
    expect(await value(scene(deep, [1, 1]))).toEqual([3]);
  });

  test.each([
    ['noperspective', 2],
    ['nointerpolation', 12],
  ])('%s gives %d', async (mode, expected) => {
    const draw = await pixel(`${mode} float v : VALUE`, 'return v;');
    expect(await draw(scene(deep, [1, 1]))).toEqual([expected]);
  });

  test('`sample` runs for each sample, and `centroid` stays in the triangle', async () => {
    const each = await pixel('sample float v : VALUE', 'return v;');
    expect(await each(scene(whole(), [1, 1], { SampleCount: 4 }))).toEqual([
      0.375, 0.875, 0.125, 0.625,
    ]);
    const inside = await pixel(
      'centroid float v : VALUE, uint mask : SV_Coverage',
      'return v + mask;',
    );
    const sliver = [
      [-1, 9, 0.5, 1, 0],
      [-1, -9, 0.5, 1, 0],
      [-0.5, 0, 0.5, 1, 0.25],
    ];
    expect(await inside(scene(sliver, [1, 1], { SampleCount: 4 }))).toEqual([0, 0, 4.125, 0]);
  });

  test('an attribute can be evaluated elsewhere, once the step has named it', async () => {
    const { run } = await pixel(
      'float v : VALUE',
      'return EvaluateAttributeSnapped(v, int2(4, 0));',
    );
    const options = { inputs: scene(whole(), [1, 1]), partner: { run: vertex } };
    expect(await valuesAt(run, lastStep(run), options)).toEqual([0.75]);
    expect((await execute(run, 0, options)).status).toBe('unsupported');
  });
});

describe('quads', () => {
  test('helper lanes give derivatives, and neither write nor vote', async () => {
    const draw = await pixel(
      'float v : VALUE',
      'InterlockedAdd(Count[0], 1); return ddx(v) + 10 * WaveActiveSum(1);',
      count,
    );
    const inputs = scene(whole(), [1, 1], withCounter);
    expect(await draw(inputs)).toEqual([11]);
    expect((await draw(inputs, 'Count'))[0]).toBe(1);
  });

  test('a discarded pixel goes on as a helper', async () => {
    const draw = await pixel(
      'float v : VALUE',
      'if (v < 0.5) discard; return ddx_fine(v * v) + WaveActiveSum(1);',
    );
    expect(await draw(scene(whole(), [2, 1]))).toEqual([0, 1.5]);
  });
});

describe('depth and targets', () => {
  const layers = [...whole(0.5, 1), ...whole(0.25, 2), ...whole(0.75, 3)];

  test.each([
    ['Less', 2],
    ['Greater', 3],
    ['Never', 0],
  ])('%s leaves %d', async (DepthFunc, expected) => {
    expect(await value(scene(layers, [1, 1], { Bindings: { DepthFunc } }))).toEqual([expected]);
  });

  test('a shader writes its own depth and several targets', async () => {
    const run = await shader(`
      void PS(float v : VALUE, out float a : SV_Target0, out int b : SV_Target1, out float z : SV_Depth) {
        a = v; b = -20000 * int(v); z = 1 - v / 4;
      }`);
    const inputs = scene(layers, [1, 1], {
      Buffers: [{ ...target('Second', 1, 1), Format: 'Int16' }, target('Depth', 1, 1)],
      Bindings: { RenderTargets: ['Out', 'Second'], DepthBuffer: 'Depth' },
    });
    const all = ['Out', 'Second', 'Depth'].map((name) => drawn(run, inputs, name, vertex));
    expect(await Promise.all(all)).toEqual([[3], [-32768], [0.25]]);
  });

  test('indices and instances choose the vertices', async () => {
    const run = await shader(
      `void VS(float4 p : POSITION, uint i : SV_InstanceID, out float4 at : SV_Position, out float v : VALUE) {
        at = float4(p.xy, 0.5 - 0.1 * i, 1); v = 10 + i;
      }`,
      'VS',
    );
    const inputs = scene([[0, 0, 0, 1, 0], ...whole()], [1, 1], {
      Buffers: [{ Name: 'Order', Format: 'UInt16', Data: [1, 2, 3] }],
      Bindings: { IndexBuffer: 'Order' },
      DispatchParameters: { InstanceCount: 3 },
    });
    expect(await drawn(run, inputs, 'Out', value.run)).toEqual([12]);
  });

  test('inputs that do not fit are named', async () => {
    const run = (inputs: string) => execute(vertex, 0, { inputs, partner: { run: value.run } });
    await expect(
      run(scene(whole(), [1, 1], { Bindings: { DepthBuffer: 'Gone' } })),
    ).rejects.toThrow("'Gone'");
    expect((await run(scene(whole(), [1, 1]).replace('VALUE', 'OTHER'))).message).toContain(
      'reads VALUE',
    );
    expect((await run(scene(whole(), [1, 1], { Bindings: { Topology: 'LineList' } }))).status).toBe(
      'unsupported',
    );
  });
});
