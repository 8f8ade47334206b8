// Where stock LLVM finishes with another result than DXC's, the run warns.

import { expect, test } from 'vitest';
import { compile } from './support.ts';

const shader = (head: string, body: string) => `RWStructuredBuffer<int2> Sink : register(u0);
${head}
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
${body}
}`;

async function warningsOf(head: string, body: string, ...args: string[]) {
  const { trace } = await compile(shader(head, body), ['-no-warnings', ...args]);
  expect(trace).toMatchObject({ status: 'ok', stock: null });
  return trace.diagnostics.map(({ line, message }) => `${line}: ${message}`);
}

const pragma = '#pragma pack_matrix(row_major)\ncbuffer Scene { int2x2 Turn; };';
const grid = 'groupshared int Grid[4][4];';
const fill =
  'for (uint j = 0; j < 4; ++j) Grid[i][j] = Sink[j].x; GroupMemoryBarrierWithGroupSync();';

test.each([
  ['', 'Sink[0] = Sink[1] < Sink[2];', /^4: Clang gives -1/],
  ['const int Taps = 3;', 'Sink[0] = Taps;', /^2: Clang takes 'Taps' for a constant/],
  [pragma, 'Sink[0] = Turn[0][1];', /^2: .*'Turn' transposed; compile with -Zpr$/],
  [
    'struct Pair { float a; double b; }; StructuredBuffer<Pair> Pairs;',
    'Sink[0] = Pairs[i].b;',
    /^2: Clang puts no padding before 'b'/,
  ],
  [grid, `${fill} Sink[i] = Grid[i][i];`, /wrong element/],
  [
    'groupshared int Sum;',
    'int was; InterlockedAdd(Sum, 1, was); Sink[i] = was;',
    /^4: DXC's validator refuses/,
  ],
])('a warning for %s %s', async (head, body, warning) => {
  expect(await warningsOf(head, body)).toEqual([expect.stringMatching(warning)]);
});

test.each([
  ['', 'bool2 less = Sink[1] < Sink[2]; Sink[0] = less;', []],
  ['', 'Sink[0] = any(Sink[1] < Sink[2]);', []],
  ['int2 unused(int2 a) { return a < 1; }', 'Sink[0] = 1;', []],
  ['static const int Taps = 3;', 'Sink[0] = Taps;', []],
  [pragma, 'Sink[0] = Turn[0][1];', ['-Zpr']],
  ['struct Pair { double a; int2 b; }; StructuredBuffer<Pair> Pairs;', 'Sink[0] = Pairs[i].b;', []],
  [grid, `${fill} Sink[i] = Grid[i][Sink[0].y];`, []],
])('no warning for %s %s %j', async (head, body, args) => {
  expect(await warningsOf(head, body, ...args)).toEqual([]);
});
