// For each row of the table of defects: a shader that has it, one that nearly does, and the right result.

export interface DefectCase {
  id: string;
  /** The declarations on line 2, and the body on line 4. Without a body, they are the whole shader. */
  code: [head: string, body?: string];
  args?: string;
  /** A replacement, in the source and in the options, after which the defect is gone. */
  nearMiss?: [from: string | RegExp, to: string];
  /** Null for what holds for the whole module. */
  line?: number | null;
  /** What the second thread stores, with the default inputs: each buffer counts up. */
  right?: number[];
  /** Or what the repaired text has. */
  shows?: RegExp;
}

const buffers =
  'RWStructuredBuffer<int4> Out : register(u0); StructuredBuffer<int4> In : register(t0);';

export const shaderOf = (head: string, body?: string): string =>
  body === undefined
    ? `\n${head}`
    : `${buffers}\n${head}\n[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {\n${body}\n}`;

export const sync = 'GroupMemoryBarrierWithGroupSync();';

export const defectCases: DefectCase[] = [
  {
    id: 'vector-true',
    code: ['', 'int4 less = In[0] < In[i]; Out[i] = less;'],
    nearMiss: ['int4 less', 'bool4 less'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'vector-compound-assignment',
    code: ['', 'int4 size = In[i]; size *= 0.5; Out[i] = size;'],
    nearMiss: ['0.5', '2.0'],
    right: [2, 3, 3, 4],
  },
  {
    id: 'vector-compound-assignment',
    code: ['', 'int4 n = -In[i]; n /= 0x40000000u; Out[i] = n;'],
    nearMiss: ['0u;', '0;'],
    right: [3, 3, 3, 3],
  },
  {
    id: 'vector-true',
    code: ['', 'float2 less = In[0].xy < In[i].xy; Out[i] = less.y;'],
    nearMiss: ['less.y', '1'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'bool-vector-arithmetic',
    code: ['', 'bool4 b = In[0] < In[i]; Out[i] = b + b;'],
    nearMiss: ['b + b', 'b * 2'],
    right: [2, 2, 2, 2],
  },
  {
    id: 'matrix-row-swizzle',
    code: ['', 'int2x4 m = int2x4(In[0], In[1]); Out[i] = m[i & 1].wzyx.xxyz;'],
    nearMiss: ['.xxyz', ''],
    right: [8, 8, 7, 6],
  },
  {
    id: 'matrix-row-swizzle',
    code: ['', 'row_major int2x4 m = { In[0], In[i] }; Out[i] = m[1].wzyx;'],
    nearMiss: ['row_major', ''],
    right: [8, 7, 6, 5],
  },
  {
    id: 'matrix-row-component',
    code: ['', 'float2x4 m = { In[0], In[1] }; Out[i] = (int)m[i & 1].y;'],
    nearMiss: ['.y;', '[1];'],
    right: [6, 6, 6, 6],
  },
  {
    id: 'cbuffer-member-matrix',
    code: ['struct Turn { int3x2 m; }; cbuffer C { Turn T; };', 'Out[i] = ((int2x2)T.m)[0].xyxy;'],
    nearMiss: ['{ int3x2 m; }', '{ int4x2 m; }'],
    shows: /cbufferLoadLegacy.*i32 1\)/,
  },
  {
    id: 'discarded-cast',
    code: [
      'struct A { int n; }; struct B { int n; };',
      'A a = { i }; if (i) { (B)a; Out[i] = 7; }',
    ],
    nearMiss: ['(B)a', 'B b = (B)a'],
    right: [7, 7, 7, 7],
  },
  {
    id: 'matrix-splat',
    code: ['', 'float2x4 m = (float2x4)i; Out[i] = m[1];'],
    nearMiss: [')i;', ')float(i);'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'raw-matrix-load',
    code: ['ByteAddressBuffer Raw;', 'Out[i] = Raw.Load<int2x4>(0)[i & 1];'],
    nearMiss: ['<int2x4>', '<int4>'],
    right: [5, 6, 7, 8],
  },
  {
    id: 'status-load',
    code: [
      'struct Cell { int n[4]; }; StructuredBuffer<Cell> Cells : register(t1);',
      'uint status; Out[i] = Cells.Load(i, status).n[1];',
    ],
    nearMiss: ['i, status', 'i'],
    right: [6, 6, 6, 6],
  },
  {
    id: 'bool-matrix',
    code: [
      'static const bool2x2 Known[2] = { 1, 0, 0, 0, 0, 1, 0, 1 };',
      'Out[i] = Known[i & 1][1][1];',
    ],
    nearMiss: ['bool2x2', 'int2x2'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'bool-vector-argument',
    code: [
      'void set(inout bool4 b, uint i) { b[i] = true; }',
      'bool4 b = false; b.w = true; set(b, i); Out[i] = b;',
    ],
    nearMiss: [/bool4/g, 'int4'],
    right: [0, 1, 0, 1],
  },
  {
    id: 'integer-literal',
    code: ['', 'uint64_t big = 1 << 33; Out[i] = big >> (30 + i);'],
    nearMiss: ['1 << 33', '1 << 30'],
    right: [4, 4, 4, 4],
  },
  {
    id: 'struct-offset',
    code: [
      'struct Both { int a[2], b[2]; }; groupshared Both Kept;',
      `Kept.a[i & 1] = 1; Kept.b[i & 1] = 2; ${sync} Out[i] = Kept.a[1];`,
    ],
    right: [1, 1, 1, 1],
  },
  {
    id: 'moved-derivative',
    code: [
      'RWBuffer<float> B; void main() { float slope = ddx_coarse(B[0]); if (B[1] > 1) B[2] = slope; }',
    ],
    args: '-T ps_6_0',
    nearMiss: ['if (B[1] > 1)', ''],
    shows: /i32 83[^]*br i1/,
  },
  {
    id: 'matrix-product',
    code: ['', 'int2x2 m = int2x2(In[i]); m = m * m; Out[i] = int4(m[0], m[1]);'],
    nearMiss: ['m * m', 'm * 2'],
    right: [25, 36, 49, 64],
  },
  {
    id: 'matrix-order',
    code: ['cbuffer C { row_major int2x2 M; };', 'int2x2 m = M; Out[i] = int4(m[0], m[1]);'],
    nearMiss: ['int2x2 m', 'row_major int2x2 m'],
    right: [2, 3, 6, 7],
  },
  {
    id: 'short-circuit',
    code: ['', 'int n = 0; bool b = i > 1 && n++ == 0; Out[i] = int4(n, b, 0, 0);'],
    args: '-HV 2018',
    nearMiss: ['2018', '2021'],
    right: [1, 0, 0, 0],
  },
  {
    id: 'loop-scope',
    code: ['static int j = 7;', 'for (int j = 0; j < 2; ++j) Out[i] = 0; Out[i] = j;'],
    args: '-HV 2018',
    nearMiss: ['2018', '2021'],
    right: [2, 2, 2, 2],
  },
  {
    id: 'double-literal',
    code: ['', 'double d = 0.1; uint lo, hi; asuint(d, lo, hi); Out[i] = int4(lo, hi, 0, 0);'],
    nearMiss: ['0.1', '0.5'],
    right: [0x9999999a | 0, 0x3fb99999, 0, 0],
  },
  {
    id: 'wide-sizeof',
    code: ['', 'Out[i] = (i - sizeof(int)) >> 30;'],
    nearMiss: ['sizeof', '(uint)sizeof'],
    right: [3, 3, 3, 3],
  },
  {
    id: 'bool-in-buffer',
    code: ['cbuffer C { int Pad; bool On; };', 'Out[i] = On;'],
    nearMiss: ['bool On', 'uint On'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'const-global',
    code: ['const int Taps = 30;', 'Out[i] = Taps;'],
    nearMiss: ['const', 'static const'],
    line: 2,
    right: [2, 2, 2, 2],
  },
  {
    id: 'namespace-global',
    code: ['namespace Fog { int Depth; }', 'Out[i] = Fog::Depth;'],
    nearMiss: ['int Depth', 'static int Depth'],
    line: 2,
    right: [2, 2, 2, 2],
  },
  {
    id: 'cbuffer-without-constants',
    code: ['cbuffer C { static int Radius = 3; }', 'Out[i] = Radius;'],
    nearMiss: ['{ static', '{ int Other; static'],
    line: 2,
    right: [3, 3, 3, 3],
  },
  {
    id: 'pack-matrix',
    code: ['#pragma pack_matrix(row_major)\ncbuffer C { int2x4 M; int Bias; };', 'Out[i] = Bias;'],
    nearMiss: ['int2x4', 'int2x2'],
    line: 2,
    shows: /i32 0, i32 0, i32 1, i32 36, /,
  },
  {
    id: 'cbuffer-bit-fields',
    code: [
      'struct T { uint a : 1; uint b : 3; uint c; }; cbuffer C { T t; };',
      'Out[i] = int4(t.a, t.b, t.c, 0);',
    ],
    nearMiss: [/ : [13];/g, ';'],
    line: 2,
    right: [0, 1, 3, 0],
  },
  {
    id: 'struct-padding',
    code: ['struct P { float a; double b; }; StructuredBuffer<P> Ps;', 'Out[i] = Ps[i].b;'],
    nearMiss: ['float a', 'float2 a'],
    line: 2,
    shows: /@dx.op.bufferLoad.i32\(.*, i32 8\)/,
  },
  {
    id: 'struct-padding',
    code: ['struct P { int a; int64_t b; };', 'Out[i] = sizeof(P);'],
    line: 2,
    right: [16, 16, 16, 16],
  },
  {
    id: 'include-order',
    code: ['#include "lib/light.h"', 'Out[i] = Pick;'],
    args: '-I vendor',
    right: [111, 111, 111, 111],
  },
  {
    id: 'ieee-strict',
    code: ['', 'float a = In[i].x, b = 1e9 * In[i].y; Out[i] = (a + b) - b;'],
    args: '-Gis',
    nearMiss: [/float a.*/, 'Out[i] = In[i] * 2;'],
    right: [0, 0, 0, 0],
  },
  {
    id: 'early-depth-stencil',
    code: ['RWBuffer<int> B; [earlydepthstencil] void main() { B[0] = 1; }'],
    args: '-T ps_6_0',
    shows: /i32 0, i64 8\}/,
  },
  {
    id: 'cbuffer-row',
    code: ['struct L { int4 First, Second; }; cbuffer C { L Ls[4]; };', 'Out[i] = Ls[i].First;'],
    nearMiss: [', Second', ''],
    right: [10, 11, 12, 13],
  },
  {
    id: 'cbuffer-row',
    code: ['cbuffer C { int Knots[4]; };', 'if (i) Out[i] = Knots[i - 1];'],
    nearMiss: ['i - 1', '3 - i'],
    right: [2, 2, 2, 2],
  },
  {
    id: 'typed-first-component',
    code: ['Buffer<int4> Cells;', 'Out[i] = Cells[i].x + 1;'],
    nearMiss: ['.x', '.y'],
    right: [6, 6, 6, 6],
  },
  {
    id: 'typed-first-component',
    code: ['Buffer<uint> Words;', 'Out[i] = asfloat(Words[i]) < 1;'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'wide-raw-access',
    code: ['ByteAddressBuffer Bytes;', 'Out[i] = Bytes.Load<int64_t4>(i * 32);'],
    args: '-T cs_6_2',
    nearMiss: ['cs_6_2', 'cs_6_3'],
    right: [9, 11, 13, 15],
  },
  {
    id: 'flatten-arrays-index',
    code: [
      'groupshared int G[4][4];',
      `for (uint j = 0; j < 4; ++j) G[i][j] = In[i][j]; ${sync} Out[i] = G[i][i];`,
    ],
    nearMiss: ['G[i][i]', 'G[i][In[0].x]'],
    right: [6, 6, 6, 6],
  },
  {
    id: 'flatten-arrays-step-back',
    code: ['groupshared int G[4];', `G[i] = In[i].x; ${sync} if (i) Out[i] = G[i - 1];`],
    nearMiss: ['i - 1', 'i ^ 1'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'switch-first-case',
    code: [
      '',
      'int v = In[i].x; switch (v * 3u % 4) { case 0: v = i; break; case 1: case 3: Out[4] = 1; break; default: v = 0; } Out[i] = v;',
    ],
    nearMiss: ['% 4', '% 5'],
    shows: /^(?![^]*\[ (poison|undef), )/,
  },
  {
    id: 'byte-truncation',
    code: ['', 'Out[i] = ((i + 1) * 200 & 255) / 3;'],
    nearMiss: ['& 255', '& 1023'],
    right: [48, 48, 48, 48],
  },
  {
    id: 'short-truncation',
    code: ['', 'Out[i] = (i * 70000 & 0xffff) % 7;'],
    nearMiss: ['0xffff', '0x1ffff'],
    shows: /^(?![^]* i16 )/,
  },
  {
    id: 'misplaced-phi',
    code: [
      '',
      'int4 a = 1, b = 2; if (i) { a = In[i]; b = In[2]; Out[0] = 0; } Out[i] = a[i] + b[i];',
    ],
    nearMiss: ['a[i] + b[i]', 'a + b'],
    right: [16, 16, 16, 16],
  },
  {
    id: 'odd-integer-width',
    code: ['struct T { uint a : 12, b : 12; }; groupshared T t;', `t.b = 5; ${sync} Out[i] = t.b;`],
    line: 4,
    right: [5, 5, 5, 5],
  },
  {
    id: 'vector-cast',
    code: ['', 'bool4 b = In[i] > 3; Out[i] = b.x && b.y && b.z && b.w;'],
    nearMiss: ['b.x && b.y && b.z && b.w', 'all(b)'],
    right: [1, 1, 1, 1],
  },
  {
    id: 'variable-choice',
    code: [
      'groupshared int L[4], R[4];',
      `L[i] = i; R[i] = 10 * i; ${sync} int v; if (i & 1) v = R[3 - i]; else v = L[3 - i]; Out[i] = v;`,
    ],
    nearMiss: ['v = L[3 - i]', 'v = 5'],
    right: [20, 20, 20, 20],
  },
  {
    id: 'resource-choice',
    code: [
      '',
      'int4 v; switch (i) { case 0: v = In[5]; break; case 1: v = In[2]; break; default: v = In[i]; } Out[i] = v;',
    ],
    nearMiss: [/v = In\[[25]\]/g, 'v = 1'],
    right: [9, 10, 11, 12],
  },
  {
    id: 'struct-variable',
    code: [
      'struct S { int a; float b; }; groupshared S G[4];',
      `G[i].a = In[i].x; G[i].b = i; ${sync} Out[i] = G[3 - i].a + G[3 - i].b;`,
    ],
    right: [11, 11, 11, 11],
  },
  {
    id: 'access-type',
    code: [
      'groupshared int G[4][2];',
      `int zero[2] = { 0, 0 }; G[i] = zero; ${sync} Out[i] = G[i ^ 1][1];`,
    ],
    nearMiss: ['G[i] = zero', 'G[i][1] = 0'],
    right: [0, 0, 0, 0],
  },
  {
    id: 'leftover-vector',
    code: ['Texture2D<float4> Image;', 'Out[i] = Image[uint2(i, 1)];'],
    nearMiss: ['uint2(i, 1)', 'uint2(0, 1)'],
    right: [21, 22, 23, 24],
  },
  {
    id: 'leftover-struct',
    code: [
      '',
      'uint2 e = In[i].xy; uint64_t a = (uint64_t)e.x * e.y; Out[i] = a > ~0u ? 0 : uint(a);',
    ],
    nearMiss: ['~0u', '100'],
    right: [30, 30, 30, 30],
  },
  {
    id: 'undefined-operand',
    code: ['', 'int4 v; v.x = In[i].x; Out[i] = select(In[i] > 5, In[0], v);'],
    nearMiss: ['int4 v;', 'int4 v = 0;'],
    right: [5, 2, 3, 4],
  },
  {
    id: 'library',
    code: ['RWBuffer<int> B; [shader("compute")] [numthreads(1, 1, 1)] void main() { B[0] = 1; }'],
    args: '-T lib_6_3',
    nearMiss: ['lib_6_3', 'cs_6_3'],
    shows: /createHandleForLib/,
  },
  {
    id: 'unused-variable',
    code: ['groupshared int Spare[4]; [numthreads(1, 1, 1)] void main() {}'],
    args: '-Od',
    nearMiss: ['{}', '{ Spare[0] = 1; }'],
    shows: /^(?![^]*@Spare)/,
  },
  {
    id: 'shader-flags',
    code: ['RasterizerOrderedBuffer<int> Ordered; void main() { Ordered[0] = 1; }'],
    args: '-T ps_6_0',
    nearMiss: ['RasterizerOrderedBuffer', 'RWBuffer'],
    shows: /i32 0, i64 262144\}/,
  },
  {
    id: 'shader-flags',
    code: [
      'RWStructuredBuffer<double> Wide;',
      'Wide[i] += 1; Out[i] = asfloat(In[i].x) / 3.5 / i;',
    ],
    nearMiss: ['Wide[i] += 1', 'Wide[i] /= Wide[0]'],
    line: null,
    shows: /i32 0, i64 20, /,
  },
  {
    id: 'atomic-record',
    code: [
      'groupshared int Sum;',
      `Sum = 0; ${sync} InterlockedAdd(Sum, i); ${sync} Out[i] = Sum;`,
    ],
    nearMiss: ['InterlockedAdd(Sum, i)', 'if (i == 3) Sum = 6'],
    right: [6, 6, 6, 6],
  },
];
