// Whether entry points fit each other and their root signature.

import { describe, expect, test } from 'vitest';
import { linkCheck } from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { engine } from './support.ts';

const check = (content: string, ...names: string[]) =>
  linkCheck(engine, { files: [{ name: 'stages.hlsl', content }] }, names);

const messages = async (source: string, ...names: string[]) =>
  (await check(source, ...names)).problems.map(({ message }) => message);

const pair = (written: string, read: string) => `
  struct Out { ${written} }; struct In { ${read} };
  Out VS() { return (Out)1; }
  float PS(In i) : SV_Target { return i.a; }`;
const position = 'float4 p : SV_Position;';

test.each([
  [
    `${position} float3 a : a0; float b : B;`,
    `${position} float a : A; bool f : SV_IsFrontFace;`,
    [],
  ],
  [
    `${position} float a : A0;`,
    `${position} float a : A1;`,
    ['PS reads A1, which VS does not write.'],
  ],
  [
    `${position} uint a : A;`,
    `${position} float a : A;`,
    ['PS takes A as float, and VS writes it as uint.'],
  ],
  [
    `${position} float a : A;`,
    'float a : A;',
    [expect.stringContaining('VS writes A to register 1.x, and PS takes it from 0.x')],
  ],
  ['float a : A;', 'float a : A;', ['VS does not write SV_Position, which the rasterizer needs.']],
])('outputs { %s } and inputs { %s }', async (written, read, expected) => {
  expect(await messages(pair(written, read), 'PS', 'VS')).toEqual(expected);
});

const textured = (root: string) => `
  cbuffer Camera { float4x4 toClip; }
  cbuffer Look { float4 tint; }
  Texture2D Photo; SamplerState Smooth; Texture2D Atlas[] : register(t0, space1);
  struct V { float4 p : SV_Position; float2 uv : UV; };
  ${root} V VS(float4 p : POSITION) { V v = { mul(toClip, p), p.xy }; return v; }
  ${root} float4 PS(V v) : SV_Target { return tint * Photo.Sample(Smooth, v.uv) + Atlas[v.p.x][v.uv]; }`;

describe('the root signature', () => {
  test('is checked for visibility, size, kind, coverage and flags', async () => {
    const root = `[RootSignature("RootConstants(num32BitConstants = 4, b0, visibility = SHADER_VISIBILITY_VERTEX),"
      "SRV(t0), DescriptorTable(SRV(t0, space = 1, numDescriptors = unbounded))")]`;
    expect((await messages(textured(root))).sort()).toEqual([
      'Camera (b0) needs 16 root constants, and has 4.',
      'Look (b0) is not visible to the pixel stage, where PS uses it: its visibility is vertex.',
      'Photo (t0) is a Texture2D<float4>, so it needs a descriptor table, and has a root SRV.',
      'Smooth (s0) is used by PS, and no parameter of the root signature covers it.',
      'VS takes vertex attributes, which needs RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT).',
    ]);
  });

  test('is offered where there is none, and then fits', async () => {
    const { ok, registers, suggestedRootSignature } = await check(textured(''));
    expect(ok).toBe(true);
    expect(registers.map(({ text }) => text)).toEqual(['b0 is Camera in VS; Look in PS.']);
    const source = suggestedRootSignature!.source + textured('[RootSignature(ROOT_SIGNATURE)]');
    expect(await check(source)).toMatchObject({
      problems: [],
      rootSignatureOf: 'VS',
    });
  });
});

test('an implicit register that moves between entry points is named', async () => {
  const { registers } = await check(`Buffer<float> Near, Far;
    float4 VS() : SV_Position { return Near[0] + Far[0]; }
    float PS() : SV_Target { return Far[0]; }`);
  expect(registers.map(({ text }) => text)).toEqual(['Far is t1 in VS; t0 in PS.']);
});

test('outputs that stock LLVM drops still count', async () => {
  const source = `void VS(out float4 p : SV_Position, out float a : A) { p = 0; a = 1; }
    float PS(float4 p : SV_Position, float a : A) : SV_Target { return a; }`;
  expect(await messages(source)).toEqual([]);
});

test('the command exits with 1 for a mismatch, and names its line', () => {
  const folder = temporaryFolder({ 'a.hlsl': pair(position, `${position} float a : FOG;`) });
  expect(runCli(folder, ['link-check', 'a.hlsl', '-E', 'VS', '/EPS'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(
      'VS (vertex) -> PS (pixel): 1 mismatch\na.hlsl:4: PS reads FOG',
    ),
  });
});
