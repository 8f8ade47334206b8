// A table's row in words, for the page, the command line and comparisons alike.

import type { Binding, RegisterRange, ResourceClass, ResourceType } from '../../schema/bindings.ts';
import type { RootParameter } from '../../schema/container.ts';
import type { SignatureElement } from '../../schema/signatures.ts';

export const registerLetters = { SRV: 't', UAV: 'u', CBuffer: 'b', Sampler: 's' };

export function registerRange(kind: ResourceClass, { from, to }: RegisterRange): string {
  const first = `${registerLetters[kind]}${from}`;
  if (to === null) return `${first}…`;
  return to === from ? first : `${first}–${to}`;
}

export function rangeOf(register: number, count: number | null): RegisterRange {
  return { from: register, to: count === null ? null : register + count - 1 };
}

/** Such as `u0`, or `t2–5, space 1`. */
export function describeRegisters(
  place: Pick<Binding, 'class' | 'register' | 'count' | 'space'>,
): string {
  const { register, count, space } = place;
  if (register === null) return 'no register';
  return registerRange(place.class, rangeOf(register, count)) + (space ? `, space ${space}` : '');
}

export const parameterNames: Record<RootParameter['type'], string> = {
  DescriptorTable: 'Descriptor table',
  Constants32Bit: 'Root constants',
  CBV: 'Root CBV',
  SRV: 'Root SRV',
  UAV: 'Root UAV',
  StaticSampler: 'Static sampler',
};

const interpolations: Record<string, string> = {
  Constant: 'nointerpolation',
  Linear: 'linear',
  LinearCentroid: 'centroid',
  LinearNoperspective: 'noperspective',
  LinearNoperspectiveCentroid: 'noperspective centroid',
  LinearSample: 'sample',
  LinearNoperspectiveSample: 'noperspective sample',
};

/** An element's columns as HLSL would spell them, such as `TEXCOORD1–4` and `float3`. */
export function describeElement(
  element: SignatureElement,
): Record<'semantic' | 'type' | 'registers' | 'interpolation', string> {
  const { semantic, indices, type, register, mask, interpolation } = element;
  const span = (first = 0): string =>
    indices.length > 1 ? `${first}–${first + indices.length - 1}` : `${first}`;
  return {
    semantic: semantic + (indices.length > 1 || indices[0] !== 0 ? span(indices[0]) : ''),
    type: type + (mask.length > 1 ? mask.length : ''),
    registers: register === null ? 'none' : span(register),
    interpolation: interpolations[interpolation ?? ''] ?? interpolation ?? '',
  };
}

/** What the third signature of a stage holds. */
export function thirdSignature(profile: string | null | undefined): string {
  return profile?.startsWith('ms') ? 'Primitive outputs' : 'Patch constants';
}

/** Such as `Texture2D<f32>, coherent`. */
export function describeKind(resource: ResourceType): string {
  return [
    resource.format ? `${resource.kind}<${resource.format}>` : resource.kind,
    resource.counter && 'counter',
    resource.rasterizerOrdered && 'ordered',
    resource.globallyCoherent && 'coherent',
    resource.comparison && 'comparison',
  ]
    .filter(Boolean)
    .join(', ');
}
