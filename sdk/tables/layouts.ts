// The layouts of all kinds of buffer in one form, and the structs that are used in two ways.

import type { BufferLayout } from '../../schema/buffers.ts';
import type { CBuffer, CBufferMember, CBufferValue } from '../../schema/cbuffers.ts';
import type { Tables } from '../../schema/tables.ts';

export type Layout =
  | { kind: 'cbuffer'; buffer: CBuffer }
  | { kind: 'structured buffer' | 'byte-address buffer'; buffer: BufferLayout };

export function layoutsOf(tables: Tables): Layout[] {
  const { cbuffers, heap = [], structuredBuffers, byteAddressBuffers } = tables;
  return [
    ...[...cbuffers, ...heap.flatMap(({ cbuffer }) => cbuffer ?? [])].map((buffer): Layout => ({
      kind: 'cbuffer',
      buffer,
    })),
    ...structuredBuffers.map((buffer): Layout => ({ kind: 'structured buffer', buffer })),
    ...byteAddressBuffers.map((buffer): Layout => ({ kind: 'byte-address buffer', buffer })),
  ];
}

/** What the host has to put into the buffer. Undefined where no type is known. */
export function contentOf({ kind, buffer }: Layout): CBufferValue | undefined {
  const { name, size, members } = buffer;
  const type = kind === 'cbuffer' ? name : buffer.type;
  const [first] = members;
  if (!first || type === null) return undefined;
  const isWhole =
    kind === 'cbuffer'
      ? first.name === name && first.size === size && first.members
      : first.name === '$Element';
  return isWhole && members.length === 1
    ? first
    : { type, kind: 'struct', offset: 0, size, members };
}

/** The fields of a struct, or of the structs in an array. */
export function fieldsOf(value: CBufferValue): CBufferMember[] {
  return value.element ? fieldsOf(value.element) : (value.members ?? []);
}

/** Each member, followed by those inside it. */
export function listMembers(members: CBufferMember[], depth = 0): [CBufferMember, number][] {
  return members.flatMap((member) => [
    [member, depth],
    ...listMembers(fieldsOf(member), depth + 1),
  ]);
}

/** Such as `bits 4–11`. */
export function describeBits({ bits }: CBufferMember): string {
  if (!bits) return '';
  const { first, width } = bits;
  return width === 1 ? `bit ${first}` : `bits ${first}–${first + width - 1}`;
}

/** Such as `stride 100`, or `156 bytes` for a cbuffer. */
export function describeExtent({ kind, buffer }: Layout): string {
  if (kind === 'cbuffer') return `${buffer.size} bytes`;
  if (buffer.type !== null || kind === 'structured buffer' || buffer.stride > 1)
    return `stride ${buffer.stride}`;
  return buffer.stride === 0 ? 'at constant addresses' : 'at computed addresses';
}

/** A struct in one buffer. */
export interface StructUse {
  buffer: string;
  size: number;
}

export interface Parting {
  member: string;
  /** Its offset in each. */
  cbuffer: number;
  structured: number;
  /** The member in each layout. */
  members: CBufferMember[];
}

/** A struct that is in a cbuffer and in another kind of buffer, and so is laid out by two sets of rules. */
export interface SharedStruct {
  type: string;
  cbuffer: StructUse;
  structured: StructUse;
  /** The first member at which the two part, such as `dir` or `w[1]`. Null if all lie alike. */
  parting: Parting | null;
  /** All of this in words. */
  text: string;
}

/** `a` and `b` are one type. They start at `at`, which counts from the outermost struct. */
function findParting(a: CBufferValue, b: CBufferValue, at: number): Parting | null {
  const within = (
    member: string,
    x: CBufferValue,
    y: CBufferValue,
    start: number,
  ): Parting | null => {
    const inner = findParting(x, y, start);
    return inner && { ...inner, member: member + inner.member };
  };
  if (a.element && b.element) {
    const inner = within('[0]', a.element, b.element, at);
    if (inner || a.count === 1 || a.stride === b.stride) return inner;
    const member = a.kind === 'matrix' ? ` (its second ${a.rowMajor ? 'row' : 'column'})` : '[1]';
    return { member, cbuffer: at + a.stride!, structured: at + b.stride!, members: [] };
  }
  for (const [index, x] of (a.members ?? []).entries()) {
    const y = b.members?.[index];
    if (!y) break;
    const [cbuffer, structured] = [at + x.offset - a.offset, at + y.offset - b.offset];
    if (cbuffer !== structured)
      return { member: `.${x.name}`, cbuffer, structured, members: [x, y] };
    const inner = within(`.${x.name}`, x, y, cbuffer);
    if (inner) return inner.members.length > 0 ? inner : { ...inner, members: [x, y] };
  }
  return null;
}

function structsIn(value: CBufferValue): CBufferValue[] {
  if (value.element) return structsIn(value.element);
  return value.members ? [value, ...value.members.flatMap(structsIn)] : [];
}

export function sharedStructs(layouts: Layout[]): SharedStruct[] {
  type Uses = Map<string, { buffer: string; value: CBufferValue }>;
  const [inRows, natural]: [Uses, Uses] = [new Map(), new Map()];
  for (const layout of layouts) {
    const { kind, buffer } = layout;
    // A cbuffer itself is no struct, though one may have its name.
    const roots = kind === 'cbuffer' ? buffer.members : (contentOf(layout) ?? []);
    const uses = kind === 'cbuffer' ? inRows : natural;
    for (const value of [roots].flat().flatMap(structsIn)) {
      const key = JSON.stringify([value.type, fieldsOf(value).map(({ name }) => name)]);
      if (!uses.has(key)) uses.set(key, { buffer: buffer.name, value });
    }
  }
  return [...inRows].flatMap(([key, a]) => {
    const b = natural.get(key);
    if (!b) return [];
    const { type } = a.value;
    const found = findParting(a.value, b.value, 0);
    const parting = found && { ...found, member: found.member.slice(1) };
    const sizes = `${type} takes ${b.value.size} bytes in ${b.buffer} and ${a.value.size} in the cbuffer ${a.buffer}.`;
    const text = parting
      ? `${sizes} They part at ${parting.member}: byte ${parting.structured} in ${b.buffer}, and byte ${parting.cbuffer} in ${a.buffer}.`
      : `${sizes} Its members lie alike in both.`;
    const use = ({ buffer, value }: typeof a): StructUse => ({ buffer, size: value.size });
    return { type, cbuffer: use(a), structured: use(b), parting, text };
  });
}
