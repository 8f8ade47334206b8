// Finds the first member of a shader's layout that a C++ struct does not have in its place.
//
// Members are paired by name where that can be done. The others only need scalars of the right kind at the right
// bytes, so that one XMFLOAT4 may stand for a float3 and a float.

import type { CBufferMember, CBufferValue } from '../../schema/cbuffers.ts';
import { describeBits } from '../tables/layouts.ts';

export interface Mismatch {
  /** The shader's member, such as `lights[1].dir`; empty if only the sizes differ. */
  member: string;
  /** Where the shader has it. */
  offset: number;
  message: string;
}

/** A value at its offset in the buffer, which inside an array is not its own. */
interface Placed {
  value: CBufferValue & Partial<CBufferMember>;
  at: number;
  path: string;
}

/** `m_worldPos`, `gWorldPos` and `world_pos` are one name. */
export function plainName(name: string): string {
  return name
    .replace(/^([mgu]_|[mgu](?=[A-Z]))/, '')
    .replaceAll('_', '')
    .toLowerCase();
}

const isPadding = ({ value: { name = '' } }: Placed): boolean =>
  /^(pad|padding|unused|reserved|dummy)\d*$/.test(plainName(name));

function membersOf({ value, at, path }: Placed): Placed[] {
  return (value.members ?? []).map((member) => ({
    value: member,
    at: at + member.offset - value.offset,
    path: `${path && `${path}.`}${member.name || `@${member.offset}`}`,
  }));
}

function elementOf({ value, at, path }: Placed, index: number): Placed {
  const named = value.kind === 'matrix' ? path : `${path}[${index}]`;
  return { value: value.element!, at: at + index * value.stride!, path: named };
}

const holds = ({ value, at }: Placed, byte: number): boolean =>
  at <= byte && byte < at + value.size;

/** The scalars of `host` that `byte` is part of. A union has several. */
function scalarsAt(host: Placed, byte: number): Placed[] {
  const { value, at } = host;
  if (!holds(host, byte) || isPadding(host)) return [];
  if (value.element)
    return scalarsAt(elementOf(host, Math.floor((byte - at) / value.stride!)), byte);
  return value.members ? membersOf(host).flatMap((member) => scalarsAt(member, byte)) : [host];
}

/** Whether `host` has a scalar at `byte` for one of the components of `shader`. */
function serves(
  host: Placed,
  byte: number,
  { scalar, scalarSize: size = 1 }: CBufferValue,
): boolean {
  if (scalar === 'float')
    return scalarsAt(host, byte).some(
      ({ value, at }) =>
        at === byte && value.size === size && (value.scalar === 'float' || size === 2),
    );
  // An integer may be put together from smaller ones, or be half of a larger.
  return [byte, byte + size - 1].every((end) =>
    scalarsAt(host, end).some(({ value }) => value.scalar === 'int' || value.scalar === 'uint'),
  );
}

function fault({ path, at }: Placed, message: string): Mismatch {
  return { member: path, offset: at, message: `${path} ${message}.` };
}

function firstOf<Item>(
  items: Item[],
  find: (item: Item) => Mismatch | undefined,
): Mismatch | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/** Looks for the scalars of `shader` in `host`. `label` says what C++ has there. */
function compareScalars(
  shader: Placed,
  host: Placed,
  label: (byte: number) => string,
): Mismatch | undefined {
  const { value, at } = shader;
  if (isPadding(shader)) return undefined;
  if (value.members)
    return firstOf(membersOf(shader), (member) => compareScalars(member, host, label));
  if (value.element) {
    const count = value.count!;
    const indexes = [...new Set([0, 1, 2, 3, count - 1])].filter((index) => index < count);
    return firstOf(indexes, (index) => compareScalars(elementOf(shader, index), host, label));
  }
  for (let byte = at; byte < at + value.size; byte += value.scalarSize ?? value.size) {
    if (!serves(host, byte, value))
      return fault(
        shader,
        `is a ${value.type} at byte ${at} in the shader, and at byte ${byte} C++ has ${label(byte)}`,
      );
  }
  return undefined;
}

/** A library's vector or matrix is a struct around an array. */
function unwrap(host: Placed): Placed {
  const [only, another] = membersOf(host);
  return only?.value.element && !another ? only : host;
}

function compareValues(shader: Placed, host: Placed): Mismatch | undefined {
  const [ours, theirs] = [shader.value, host.value];
  if (shader.at !== host.at)
    return fault(shader, `is at byte ${shader.at} in the shader, and at byte ${host.at} in C++`);
  const [ourBits, theirBits] = [ours, theirs].map((one) => describeBits(one as CBufferMember));
  if (ourBits !== theirBits && theirBits)
    return fault(
      shader,
      `takes ${ourBits || 'all bits'} of its word in the shader, and ${theirBits} in C++`,
    );
  if (ours.members && theirs.members) return compareStructs(shader, host);

  const array = unwrap(host);
  if (ours.element && ours.count === array.value.count) {
    const inner = compareValues(elementOf(shader, 0), elementOf(array, 0));
    if (inner || ours.count === 1 || ours.stride === array.value.stride) return inner;
    const parts = ours.kind === 'array' ? 'elements' : ours.rowMajor ? 'rows' : 'columns';
    return fault(
      shader,
      `has its ${parts} ${ours.stride} bytes apart in the shader, and ${array.value.stride} in C++`,
    );
  }
  if (theirs.size < ours.size)
    return fault(
      shader,
      `takes ${ours.size} bytes in the shader (${ours.type}), and ${theirs.size} in C++ (${theirs.type})`,
    );
  return compareScalars(shader, host, (byte) =>
    scalarsAt(host, byte).length > 0 ? theirs.type : 'padding',
  );
}

function compareStructs(shader: Placed, host: Placed): Mismatch | undefined {
  const [ours, theirs] = [membersOf(shader), membersOf(host)];
  // Two members may have one name, as in a struct and its base. Then they pair in order.
  const namesakes = new Map<string, Placed[]>();
  for (const one of theirs) {
    const name = plainName(one.value.name ?? '');
    namesakes.set(name, [...(namesakes.get(name) ?? []), one]);
  }
  const around = (byte: number): Placed | undefined =>
    theirs.find((one) => holds(one, byte) && !isPadding(one));
  const label = (byte: number): string => {
    const found = around(byte);
    if (found) return `${found.value.type} ${found.path}`;
    return holds(host, byte) ? 'padding' : 'already ended';
  };
  return firstOf(ours, (member) => {
    if (isPadding(member)) return undefined;
    const partner = namesakes.get(plainName(member.value.name ?? ''))?.shift();
    if (partner) return compareValues(member, partner);
    const found = around(member.at);
    if (found && !ours.some(({ at }) => at === found.at))
      return fault(
        member,
        `is at byte ${member.at} in the shader, and ${found.path} is at byte ${found.at} in C++`,
      );
    return compareScalars(member, host, label);
  });
}

/** `exact` is for the elements of a buffer, where a struct of another size puts all but the first astray. */
export function firstMismatch(
  shader: CBufferValue,
  host: CBufferValue,
  exact: boolean,
): Mismatch | undefined {
  const path = shader.members ? '' : 'The element';
  const found = compareValues({ value: shader, at: 0, path }, { value: host, at: 0, path: '' });
  if (found || !exact || shader.size === host.size) return found;
  const message = `The stride is ${shader.size} bytes in the shader, and the C++ struct takes ${host.size}.`;
  return { member: '', offset: shader.size, message };
}
