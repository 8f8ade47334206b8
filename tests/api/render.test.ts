// Pictures that need no set-up, their miscompiles, the debugger, and `dxstep render`.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  debug,
  decodePng,
  describeDifference,
  encodePng,
  findMiscompile,
  inputsOf,
  pictureDifference,
  render,
  runOffloadTest,
  Timeline,
  type ExecuteOptions,
  type Pixels,
} from '../../sdk/execute/index.ts';
import type { Run } from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { shader } from './draw-support.ts';
import { runExample } from './examples.ts';
import { lastStep } from './execute-support.ts';
import { compile, engine } from './support.ts';

const small: ExecuteOptions = { size: [32, 32] };
const at = ({ width, bytes }: Pixels, x: number, y: number) => [
  ...bytes.subarray(4 * (y * width + x)).subarray(0, 4),
];
const furthest = (a: Pixels, b: Pixels) =>
  a.bytes.reduce((most, byte, i) => Math.max(most, Math.abs(byte - b.bytes[i]!)), 0);

async function picture(run: Run, options: ExecuteOptions = {}, step = lastStep(run)) {
  const { status, message, picture, notes } = await render(run, step, { ...small, ...options });
  expect({ status, message, notes }).toEqual({ status: 'ok', message: '', notes: [] });
  return picture!;
}

const tintedSource = `Texture2D<float4> Photo; SamplerState Smooth;
cbuffer Look { float4 Tint; int Shift; float Time; };
float4 PS(float2 uv : TEXCOORD) : SV_Target {
  float4 color = Photo.Sample(Smooth, uv);
  uint all = ~uint(Shift);
  for (int i = -1; i < 1; i++)
    color.b += 0.125 * Time * i;
  return color * Tint * (all > 5);
}`;
const tinted = await shader(tintedSource);
const red: Pixels = { width: 1, height: 1, bytes: new Uint8Array([255, 0, 0, 255]) };

describe('without inputs', () => {
  test.each(['globe.hlsl', 'sunset.hlsl', 'julia.hlsl'])(
    '%s looks the same at both ends',
    async (file) => {
      const run = await runExample(file);
      const last = await picture(run);
      expect(new Set(last.bytes).size).toBeGreaterThan(100);
      expect(furthest(await picture(run, {}, 0), last)).toBeLessThanOrEqual(
        file === 'julia.hlsl' ? 8 : 1,
      );
    },
  );

  test('a lone pixel shader fills the screen, from its container too', async () => {
    const run = await shader(
      'float4 PS(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target { return float4(uv, p.x / 8, 1); }',
    );
    const drawn = await picture(run, { size: [4, 2] });
    expect(at(drawn, 3, 0)).toEqual([223, 64, 112, 255]);
    expect(await picture(await compile(run.container!), { size: [4, 2] })).toEqual(drawn);
    expect(at(await picture(run, { size: [4, 2], coarse: 2 }), 1, 0)).toEqual([191, 128, 96, 255]);
  });

  test('a pair finds each other and a camera, whichever way it multiplies and binds', async () => {
    const pair = (product: string) => `
      cbuffer Camera { float4x4 Transform; }; cbuffer Look { float4 Tint; };
      struct V { float4 p : SV_Position; float3 n : NORMAL; };
      V VS(float4 p : POSITION, float3 n : NORMAL) { V v = { ${product}, n }; return v; }
      float4 PS(V v) : SV_Target { return float4(abs(v.n), 1) * Tint; }`;
    const left = await picture(await shader(pair('mul(Transform, p)'), 'VS'));
    expect([at(left, 0, 0)[3], at(left, 16, 16)[3]]).toEqual([0, 255]);
    expect(
      furthest(await picture(await shader(pair('mul(p, Transform)'))), left),
    ).toBeLessThanOrEqual(1);
  });

  test('a lone vertex shader shows its colour', async () => {
    const run = await shader(
      'float4 VS(float3 p : POSITION, out float3 c : COLOR) : SV_Position { c = float3(1, 0, 0); return float4(p / 2, 1); }',
      'VS',
    );
    const drawn = await picture(run);
    expect([at(drawn, 0, 0), at(drawn, 16, 16)]).toEqual([
      [0, 0, 0, 0],
      [255, 0, 0, 255],
    ]);
  });

  test('members get controls, and a texture takes an image', async () => {
    expect(await inputsOf(tinted)).toContain('Pattern: Checker');
    const { controls, pictures } = await render(tinted, 0, small);
    expect(controls.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
      'Tint color',
      'Shift integer',
      'Time time',
    ]);
    expect(pictures.map(({ name, role }) => `${name} ${role}`)).toEqual([
      'Target target',
      'Photo read',
    ]);
    const changed = await picture(tinted, {
      values: { Tint: [0.2, 1, 1, 1] },
      images: { Photo: encodePng(red) },
    });
    expect(at(changed, 5, 5)).toEqual([51, 0, 0, 255]);
    await expect(render(tinted, 0, { images: { Photo: new Uint8Array(3) } })).rejects.toThrow(
      'as a PNG',
    );
    await expect(render(tinted, 0, { size: [16000, 16000] })).rejects.toThrow('MiB');
  });
});

describe('the search for a miscompile', () => {
  async function broken(run: Run, from: string, to: string) {
    const step = run.indexOf('dxil-op-lower')!;
    const edit = { name: 'edit.ll', content: run.ir(step).replace(from, to) };
    const { files, args = [] } = run.request;
    return engine.compile(
      { files: [...files, edit], args: [...args, '--continue=edit.ll', '--after=dxil-op-lower'] },
      { lines: false },
    );
  }

  test('names the step and the pixel', async () => {
    const run = await broken(tinted, '= fmul', '= fadd');
    const { culprit } = await findMiscompile(run, { size: [8, 8] });
    expect(culprit).toMatchObject({ pass: 'dxstep-edit', cause: 'wrong', pixel: [0, 0] });
    expect(describeDifference(culprit!)).toMatch(/^changes Target\.\w at pixel 0, 0 from/);
    const [before, after] = [
      await picture(run, {}, culprit!.step - 1),
      await picture(run, {}, culprit!.step),
    ];
    expect(pictureDifference(before, after).changed).toBeGreaterThan(0);
    expect(pictureDifference(before, before).changed).toBe(0);
  });

  test('names the vertex', async () => {
    const run = await shader(
      'float4 VS(float4 p : POSITION) : SV_Position { return p * float4(0.5, 1, 1, 1); }',
      'VS',
    );
    const { culprit } = await findMiscompile(await broken(run, '= fmul', '= fadd'), {
      size: [8, 8],
    });
    expect(culprit).toMatchObject({ pass: 'dxstep-edit', where: 'SV_Position.x of vertex 2' });
  });
});

describe('the debugger', () => {
  const options: ExecuteOptions = {
    size: [128, 128],
    pixel: [16, 0],
    values: { Shift: [0], Tint: [1, 1, 1, 1] },
  };

  test('gives variables in their types, by line, at any step', async () => {
    for (const step of [0, lastStep(tinted)]) {
      const timeline = new Timeline((await debug(tinted, step, options)).trace);
      const shown = (line: number, visit = 0) =>
        timeline
          .variables(timeline.atStop({ file: 'test.hlsl', line, visit }))
          .map(({ type, name, value }) => `${type} ${name} = ${value}`);
      expect(shown(4)).toEqual([
        'float2 uv = (0.128906, 0.00390625)',
        'float4 color = (0.95, 0.93, 0.88, 1)',
      ]);
      expect(shown(7)).toEqual(
        expect.arrayContaining([
          'uint all = 4294967295',
          'int i = -1',
          'float4 color = (0.95, 0.93, 0.755, 1)',
        ]),
      );
      expect(shown(7, 1)).toContain('int i = 0');
    }
  });

  test('gives the value of each instruction, and what it read', async () => {
    const { trace, accesses, draw } = await debug(tinted, lastStep(tinted), options);
    const timeline = new Timeline(trace);
    const lines = tinted.ir(lastStep(tinted)).split('\n');
    const valueOf = (text: string, point = timeline.end) =>
      timeline.irValues(point).get(lines.findIndex((line) => line.includes(text)) + 1);
    expect(draw?.pixel).toBe('drawn');
    expect(valueOf('@dx.op.sample')).toBe('(0.95, 0.93, 0.88, 1)');
    expect(valueOf('@dx.op.sample', timeline.atMoment(0))).toBeUndefined();
    const texel = accesses.find(({ resource }) => resource === 'Photo')!;
    expect(texel.texel).toEqual([16, 0, 0, 0]);
    expect(timeline.stopOf(timeline.atMoment(texel.moment!))?.line).toBe(4);
  });

  test("shows a struct that is a parameter, and nothing of Clang's own methods", async () => {
    const { trace } = await debug(await runExample('globe.hlsl'), 0, { ...small, pixel: [16, 16] });
    const [first, second] = trace.visits.flatMap(({ variables }) => variables);
    expect([first?.name, second?.name]).toEqual(['s', 'n']);
    expect(first?.value).toMatch(/^\{position = \(16\.5, 16\.5, /);
    expect(first?.value).not.toContain('undefined');
  });

  test('follows a vertex, by its number or by a pixel of its triangle', async () => {
    const run = await shader(
      'float4 VS(float4 p : POSITION) : SV_Position { float4 q = p * float4(0.5, 0.5, 1, 1); return q; }',
      'VS',
    );
    const lastValue = async (lane: ExecuteOptions) =>
      (await debug(run, lastStep(run), { ...small, ...lane })).trace.visits
        .flatMap(({ variables }) => variables)
        .at(-1)?.value;
    expect(await lastValue({ vertex: 1 })).toBe('(-0.5, -0.5, 0, 1)');
    expect(await lastValue({ pixel: [22, 9] })).toBe('(0.5, 0.5, 0, 1)');
    expect((await debug(run, 0, { ...small, pixel: [0, 0] })).draw?.pixel).toBe('uncovered');
  });
});

describe('an offload test', () => {
  const text = (profile = 'vs') => `#--- vertex.hlsl
float4 main(uint i : SV_VertexID) : SV_Position { return float4(i & 1 ? 3 : -1, i & 2 ? 3 : -1, 0, 1); }
#--- pixel.hlsl
float4 main() : SV_Target { return float4(1, 0, 0, 1); }
#--- pipeline.yaml
Buffers: [{ Name: Out, Format: Float32, Channels: 4, FillSize: 16, OutputProps: { Width: 1, Height: 1, Depth: 1 } }]
Bindings: { RenderTarget: Out }
DispatchParameters: { VertexCount: 3 }
#--- end
# RUN: split-file %s %t
# RUN: %dxc_target -T ${profile}_6_0 -Fo %t-v.o %t/vertex.hlsl
# RUN: %dxc_target -T ps_6_0 -Fo %t-p.o %t/pixel.hlsl
# RUN: %offloader %t/pipeline.yaml %t-v.o %t-p.o -r Out -o %t/Out.png
# RUN: imgdiff %t/Out.png %goldenimage_dir/red.png
`;
  const judge = (image?: Pixels, content = text()) =>
    runOffloadTest(
      engine,
      { files: [{ name: 'a.test', content }] },
      image && { golden: async () => encodePng(image) },
    );

  test('is held against its golden image', async () => {
    expect((await judge(red)).verdict).toBe('pass');
    expect((await judge({ ...red, bytes: new Uint8Array([0, 255, 0, 255]) })).verdict).toBe('fail');
    expect((await judge()).summary).toContain('--golden=DIR');
  });

  test('says so if it has another stage', async () => {
    expect(await judge(red, text('gs'))).toMatchObject({
      verdict: 'unsupported',
      summary: expect.stringContaining('geometry shaders'),
    });
  });

  test('is drawn with both of its shaders when it is stepped through', async () => {
    const run = await compile(text(), [], 'a.test');
    expect((await render(run, 0)).picture?.bytes).toEqual(red.bytes);
  });
});

const folder = temporaryFolder({ 'a.hlsl': tintedSource });

test('`dxstep render` writes a PNG', () => {
  writeFileSync(join(folder, 'red.png'), encodePng(red));
  const args = ['render', 'a.hlsl', '--size=6x4', '--step=first', '--image=Photo=red.png'];
  expect(runCli(folder, [...args, '--set=Tint=0.2,1,1,1', '-o', 'a.png']).status).toBe(0);
  const written = decodePng(readFileSync(join(folder, 'a.png')));
  expect([written.width, written.height, at(written, 5, 3)]).toEqual([6, 4, [51, 0, 0, 255]]);
  expect(runCli(folder, args)).toMatchObject({ status: 2, stderr: expect.stringContaining('-o') });
});
