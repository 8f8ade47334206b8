// C++ for the host: the header that dxstep writes, and the check of a pasted struct.

import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checkStructs, cppHeader } from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { compile } from './support.ts';

const compilers = ['c++', 'clang++-22'].filter((name) => !spawnSync(name, ['--version']).error);

const awkward = await compile(
  `struct Bone { float3 axis; half weight; };
  struct Bits { uint low : 4; uint : 3; int high : 9; uint16_t small; };
  struct Base { float3 at; };
  struct Item : Base { bool on; double mass; Bone Bone; uint16_t tag; int64_t big; row_major float2x3 m; };
  cbuffer Frame { float weights[3]; float after; float3x3 basis; Bone bones[2]; half3 tint; Bits bits;
                  int2 grid[2][2]; float union_; float errno; float größe; }
  cbuffer Pinned { float late : packoffset(c2.y); float2 early : packoffset(c0.z); }
  ConstantBuffer<Item> One;
  StructuredBuffer<Item> Items;
  StructuredBuffer<half3> Dropped;
  float Loose;
  RWStructuredBuffer<float> Out;
  [numthreads(1, 1, 1)] void main() { Out[0] = after + One.on + Items[0].tag + Loose + bits.high; }`,
  ['-T', 'cs_6_6', '-enable-16bit-types', '-HV', '2021', '--repair'],
  'dir/awkward one.hlsl',
);
const header = await cppHeader(awkward);

test.each(compilers)('the header compiles as it is with %s', (compiler) => {
  const use = 'float second(Frame &frame) { return frame.weights[1] + frame.basis[2][0]; }';
  const { status, stderr } = spawnSync(
    compiler,
    ['-std=c++11', '-Wall', '-Wextra', '-pedantic', '-Werror', '-fsyntax-only', '-xc++', '-'],
    { input: header + header + use, encoding: 'utf8' },
  );
  expect([status, stderr]).toEqual([0, '']);
});

test('it asserts the offsets of every buffer, those that the entry point drops too', () => {
  expect(compilers).not.toEqual([]);
  for (const part of [
    'offsetof(Frame, after) == 36',
    'offsetof(Pinned, late) == 36',
    'offsetof(Item, mass) == 16',
    'sizeof(Item_cbuffer)',
    'sizeof(DroppedElement) == 6',
    'struct Globals',
  ])
    expect(header).toContain(part);
});

test('its own structs fit', async () => {
  const { ok, errors, comparisons } = await checkStructs(awkward, header);
  expect([...errors, ...comparisons.filter(({ mismatch }) => mismatch)]).toEqual([]);
  expect(ok).toBe(true);
  expect(comparisons.map(({ buffer }) => buffer)).toEqual(
    expect.arrayContaining(['Frame', 'One', 'Items']),
  );
});

test("it warns where stock LLVM's layout is not DXC's", async () => {
  const source = `#pragma pack_matrix(row_major)
    cbuffer View { float2x4 m; float bias; } RWBuffer<float> Out;
    [numthreads(1, 1, 1)] void main() { Out[0] = bias; }`;
  expect(await cppHeader(await compile(source))).toMatch(/WARNING[^]*offsetof\(View, bias\) == 56/);
  expect(await cppHeader(await compile(source, ['--repair']))).toContain(
    'offsetof(View, bias) == 32',
  );
});

const shader = `cbuffer Sky { float2 size; float3 sun; bool night; float bands[2]; }
  struct Grain { float3 at; uint seed; };
  RWStructuredBuffer<Grain> Grains;
  [numthreads(1, 1, 1)] void main() { Grains[0].at = sun; }`;
const run = await compile(shader);

test.each([
  [
    'struct Sky { XMFLOAT2 size; XMFLOAT3 sun; };',
    'sun is at byte 16 in the shader, and at byte 8 in C++',
  ],
  [
    'struct Sky { glm::vec2 m_size; alignas(16) glm::vec3 m_sun; bool m_night; };',
    'night takes 4 bytes',
  ],
  [
    'struct Sky { float size[2], pad[2], sun[3]; BOOL night; float bands[2]; };',
    'bands has its elements 16 bytes apart in the shader, and 4 in C++',
  ],
  ['struct Grain { XMFLOAT3 at; float seed; };', 'seed is a uint at byte 12'],
  [
    'struct Grain { XMFLOAT3 at; UINT seed; void *next; };',
    'The stride is 16 bytes in the shader, and the C++ struct takes 24',
  ],
  [
    '\uFEFF#include <DirectXMath.h>\r\nnamespace game { struct Dust { DirectX::XMFLOAT3 p{0, 0, 0}; std::uint32_t s = pick(); void move() { p.x++; } }; }',
    'Dust fits the structured buffer Grains.',
  ],
])('a pasted struct: %s', async (source, text) => {
  const { errors, comparisons } = await checkStructs(run, source);
  expect(errors).toEqual([]);
  expect(comparisons.map((one) => one.text)).toEqual([expect.stringContaining(text)]);
});

test.each([
  ['struct Sky {\n  Vec2 size;\n};', 2, "unknown type name 'Vec2'"],
  ['int x;', 0, 'the C++ defines no struct with members'],
])('C++ that has nothing to compare: %s', async (source, line, message) => {
  expect(await checkStructs(run, source)).toMatchObject({ ok: false, errors: [{ line, message }] });
});

test('the command prints the header, or checks one', () => {
  const folder = temporaryFolder({
    'sky.hlsl': shader,
    'sky.h': 'struct Sky { float size[2], sun[3]; };',
  });
  expect(runCli(folder, ['structs', 'sky.hlsl'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('static_assert(sizeof(Grain) == 16'),
  });
  expect(runCli(folder, ['structs', 'sky.hlsl', '--check=sky.h'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Sky does not fit the cbuffer Sky: sun is at byte 16'),
  });
});
