// A table's row in words, for the page, the command line and comparisons alike.

import type { Binding, RegisterRange, ResourceClass, ResourceType } from '../../schema/bindings.ts';
import type { RootParameter } from '../../schema/container.ts';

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

/** Such as `Texture2D<f32>, coherent`. */
export function describeKind(resource: ResourceType): string {
  return describeType({ ...resource, type: undefined });
}

/** The same with the type as it is declared, where the source is known. */
export function describeType(resource: ResourceType & { type?: string }): string {
  const { type, kind, format } = resource;
  return [
    type ?? (format ? `${kind}<${format}>` : kind),
    resource.counter && 'counter',
    !type && resource.rasterizerOrdered && 'ordered',
    resource.globallyCoherent && 'coherent',
    !type && resource.comparison && 'comparison',
  ]
    .filter(Boolean)
    .join(', ');
}
