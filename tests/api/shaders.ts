// Shaders of any size, for tests and benchmarks. Each takes a number, which stands for the user's edit.

export interface Shader {
  args: string[];
  source(edit: number): string;
}

const args = ['-T', 'cs_6_6', '-E', 'main'];

const small: Shader = {
  args,
  source: (edit) => `cbuffer Settings { float Gain; };
StructuredBuffer<float4> In;
RWStructuredBuffer<float4> Out;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Out[id] = In[id] * Gain + ${edit};
}
`,
};

/** Rounds of a sort or a scan, as compute shaders have them: shared memory, loops, waves and branches. */
function rounds(count: number, repeats: number): Shader {
  const round = (n: number) => `
uint round${n}(uint lane, uint key) {
  uint4 packed = Keys[lane + Offsets[${n % 8}].x] >> ${(n % 7) + 1};
  [unroll] for (uint bit = 0; bit < ${repeats}; ++bit) {
    uint digit = (key >> bit) & Offsets[bit % 8].y;
    Tile[lane] = digit + WavePrefixSum(packed[bit % 4]);
    GroupMemoryBarrierWithGroupSync();
    if (lane >= bit + ${n}) packed += Tile[lane - bit] * uint4(1, digit, 3, key);
    key = key * 3 + dot(packed, Offsets[(bit + ${n}) % 8]);
  }
  for (uint i = lane; i < Count; i += 256) Sorted[i + ${n}] = packed ^ key;
  return key;
}`;
  const numbers = Array.from({ length: count }, (_, n) => n);
  return {
    args,
    source: (edit) => `cbuffer Settings { uint4 Offsets[8]; uint Count; };
StructuredBuffer<uint4> Keys;
RWStructuredBuffer<uint4> Sorted;
groupshared uint Tile[256];
${numbers.map(round).join('\n')}

[numthreads(256, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint key = lane + ${edit};
  ${numbers.map((n) => `key = round${n}(lane, key);`).join('\n  ')}
}
`,
  };
}

export const shaders = { small, mid: rounds(1, 8), large: rounds(2, 24) };

/** As in an engine's headers: some have loops, some read resources, and some call others. */
export function unusedFunctions(count: number): string {
  const bodies = [
    (i: number) => `return normalize(v * ${i + 2} + sin(v.yzx)) * saturate(dot(v, v.zxy));`,
    (i: number) => `for (uint k = 0; k < n; ++k) v = v * ${i + 2} + Table[k].xyz; return v;`,
    (i: number) => `return n > ${i} ? unused${i - 1}(v, n - 1) : unused${i - 2}(v.zyx, n);`,
    (i: number) => `if (v.x > Table[n].w) v = lerp(v, Table[n + ${i}].xyz, v.yyy); return v;`,
  ];
  const functions = Array.from(
    { length: count },
    (_, i) => `float3 unused${i}(float3 v, uint n) { ${bodies[i % bodies.length]?.(i)} }`,
  );
  return ['StructuredBuffer<float4> Table;', ...functions, ''].join('\n');
}

export function library(functions: number): Shader {
  const source = Array.from(
    { length: functions },
    (_, i) => `RWBuffer<float> B${i} : register(u${i});
export void f${i}(uint n) {
  float sum = 0;
  for (uint k = 0; k < n; ++k) sum += sin(B${i}[k] * ${i + 2});
  B${i}[n] = sum;
}`,
  ).join('\n');
  return { args: ['-T', 'lib_6_6'], source: () => source };
}
