// Shaders whose results are wrong in a known way.

export const shader = (head: string, body: string) =>
  `RWStructuredBuffer<uint> Out : register(u0);
${head}
[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
${body}
}
`;

export const sound = shader('', 'Out[i] = Out[i] * 5 + 2;');
export const endless = shader('', 'for (;;) Out[i] += 1;');
export const sharedAtomic = shader('groupshared uint Hits;', 'InterlockedOr(Hits, i);');
export const illTyped = shader('Buffer<uint4> Texels : register(t0);', 'Out[i] = Texels[i].x + 9;');

/** dxil-flatten-arrays counts an index once if it is used twice. */
export const diagonal = shader(
  'groupshared uint Grid[4][4];',
  `for (uint k = 0; k < 4; k++) Grid[i][k] = 10 * i + k;
GroupMemoryBarrierWithGroupSync();
Out[i] = Grid[i][i];`,
);

export const profile = ['-T', 'cs_6_0'];
