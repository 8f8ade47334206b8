// Three shaders of the size that engines have, each under headers of which it calls a small part.

import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { CompileRequest } from '../../../sdk/core/request.ts';
import { times } from '../../hunt/dice.ts';

/** Takes a number, which stands for the user's edit. */
export type Project = (edit: number) => CompileRequest;

/** Five functions, of 55 lines. The constants differ, so that LLVM cannot merge two sections. */
function section(n: number): string {
  return `// Lobe ${n} of the lighting model.
#define LOBE${n}_WEIGHT ${(1 + n / 64).toFixed(3)}

struct Lobe${n} {
  float3 tint;
  float roughness;
  float3 axis;
  uint taps;
};

Lobe${n} unpackLobe${n}(uint4 bits) {
  Lobe${n} lobe;
  lobe.tint = float3((bits.xxx >> uint3(0, 10, 20)) & 1023) / 1023.0;
  lobe.roughness = max(f16tof32(bits.y), 0.0${n + 1});
  lobe.axis = normalize(float3(asfloat(bits.z), asfloat(bits.w), ${n + 1}));
  lobe.taps = (bits.y >> 16) + ${n % 5};
  return lobe;
}

float spread${n}(float cosine, float roughness) {
  float square = roughness * roughness;
  float base = cosine * cosine * (square - 1) + ${1 + n / 128};
  return square / (3.14159265 * base * base);
}

float3 grazing${n}(float3 tint, float cosine) {
  float edge = pow(saturate(1 - cosine), ${3 + (n % 4)}.0);
  if (tint.g < 0.0${n + 2})
    return tint;
  return lerp(tint, float3(1, 1, 1), float3(edge, edge, edge));
}

float shadow${n}(float3 place, uint taps) {
  float lit = 0;
  for (uint tap = 0; tap < taps; ++tap) {
    float4 blocker = Blockers[tap + ${n}];
    float gap = length(place - blocker.xyz) - blocker.w;
    if (gap < 0)
      break;
    lit += smoothstep(0.0, ${1 + n / 32}, gap);
  }
  return lit / max(taps, 1u);
}

float3 shade${n}(uint4 bits, float3 place, float3 normal, float3 toLight) {
  Lobe${n} lobe = unpackLobe${n}(bits);
  float3 toEye = normalize(Eye - place);
  float3 halfway = normalize(toLight + toEye + lobe.axis * 0.125);
  float facing = saturate(dot(normal, toLight));
  float peak = spread${n}(saturate(dot(normal, halfway)), lobe.roughness);
  float3 edge = grazing${n}(lobe.tint, saturate(dot(toEye, halfway)));
  return edge * peak * facing * shadow${n}(place, lobe.taps) * LOBE${n}_WEIGHT;
}
`;
}

const text = (name: string): string =>
  readFileSync(new URL(`engines/${name}`, import.meta.url), 'utf8');

function project(name: string, profile: string, sections: number): Project {
  const headers = [
    { name: 'scene.hlsli', content: text('scene.hlsli') },
    { name: 'lobes.hlsli', content: times(sections, section).join('\n') },
  ];
  const source = text(name);
  return (edit) => ({
    files: [{ name, content: source.replace('EDIT', String(edit)) }, ...headers],
    args: ['-T', profile, '-E', 'main'],
    timeLimit: 600,
  });
}

/** Stock LLVM compiles the first, and so optimizes every function of its headers. */
export const projects = {
  tiles: project('tiles.hlsl', 'cs_6_6', 12),
  material: project('material.hlsl', 'ps_6_6', 92),
  probes: project('probes.hlsl', 'cs_6_6', 92),
};

/** The shaders below each folder of $DXSTEP_CORPUS. Their options are inferred, or those of a RUN line. */
export function outsideShaders(): string[] {
  return (process.env.DXSTEP_CORPUS?.split(delimiter) ?? []).flatMap(shadersIn);
}

export function shadersIn(folder: string): string[] {
  const all = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return all
    .filter((file) => /\.(hlsl|test|vert|frag|comp)$/.test(file))
    .map((file) => join(folder, file));
}
