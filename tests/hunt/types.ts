// The types of a generated shader, and the parts of a value.

import { times, type Dice } from './dice.ts';

/** A scalar is a vector of one. */
export interface Vector {
  kind: 'vector';
  scalar: string;
  size: number;
}

export type Type =
  | Vector
  | { kind: 'matrix'; scalar: string; rows: number; columns: number; order: string }
  | { kind: 'array'; element: Type; length: number }
  | { kind: 'struct'; name: string; members: Type[] };

/** Something that holds a value, as the shader spells it. */
export interface Place<T extends Type = Type> {
  text: string;
  type: T;
  writable: boolean;
}

export const vector = (scalar: string, size = 1): Vector => ({ kind: 'vector', scalar, size });

export const isFloat = (scalar: string): boolean => ['half', 'float', 'double'].includes(scalar);

/** An array has a name only in a declaration. */
export function declare(type: Type, name = ''): string {
  const named = (text: string): string => `${text} ${name}`.trim();
  switch (type.kind) {
    case 'vector':
      return named(type.scalar + (type.size > 1 ? type.size : ''));
    case 'matrix':
      return named(`${type.scalar}${type.rows}x${type.columns}`);
    case 'array':
      return declare(type.element, `${name}[${type.length}]`);
    case 'struct':
      return named(type.name);
  }
}

/** For a member of a struct or a cbuffer, where a matrix's order shows. */
export function declareMember(type: Type, name: string): string {
  let inner = type;
  while (inner.kind === 'array') inner = inner.element;
  return `${inner.kind === 'matrix' ? inner.order : ''}${declare(type, name)};`;
}

/** The members, elements, rows or components. */
export function partsOf(place: Place, index: (at: number, of: number) => string = String): Place[] {
  const { text, type } = place;
  const indexed = (count: number, element: Type): Place[] =>
    times(count, (at) => ({ ...place, text: `${text}[${index(at, count)}]`, type: element }));
  switch (type.kind) {
    case 'vector':
      return type.size > 1 ? indexed(type.size, vector(type.scalar)) : [];
    case 'matrix':
      return indexed(type.rows, vector(type.scalar, type.columns));
    case 'array':
      return indexed(type.length, type.element);
    case 'struct':
      return type.members.map((member, at) => ({ ...place, text: `${text}.m${at}`, type: member }));
  }
}

export function scalarsOf(type: Type, text = ''): Place<Vector>[] {
  const place = { text, type, writable: false };
  if (type.kind === 'vector' && type.size === 1) return [{ ...place, type }];
  return partsOf(place).flatMap((part) => scalarsOf(part.type, part.text));
}

/** Makes the types of one shader, out of a few kinds, so that no one fault is in every shader. */
export class Types {
  readonly scalars: string[];
  readonly structs: string[] = [];
  readonly #dice: Dice;
  readonly #kinds: string[];

  constructor(dice: Dice, has16Bits: boolean) {
    const rare = ['bool', 'double', 'int64_t', 'uint64_t'];
    if (has16Bits) rare.push('half', 'half', 'int16_t', 'uint16_t');
    this.#dice = dice;
    this.scalars = ['uint', dice.pick(['int', 'float']), ...rare.filter(() => dice.oneIn(6))];
    this.#kinds = ['matrix', 'array', 'struct'].filter(() => !dice.oneIn(3));
  }

  vector(): Vector {
    return vector(this.#dice.pick(this.scalars), this.#dice.pick([1, 1, 2, 3, 4]));
  }

  /** One of at most `room` scalars, or else a vector. */
  any(room = 18, depth = 3): Type {
    const dice = this.#dice;
    const may = (kind: string): boolean => depth > 0 && room >= 4 && this.#kinds.includes(kind);
    return dice.either<Type>(
      () => this.vector(),
      may('matrix') &&
        (() => {
          const rows = dice.between(2, Math.min(4, room >> 1));
          const columns = dice.between(2, Math.min(4, Math.floor(room / rows)));
          const order = dice.pick(['', '', 'row_major ', 'column_major ']);
          return { kind: 'matrix', scalar: dice.pick(this.scalars), rows, columns, order };
        }),
      may('array') &&
        (() => {
          const length = dice.between(2, 3);
          return { kind: 'array', length, element: this.any(Math.floor(room / length), depth - 1) };
        }),
      may('struct') &&
        (() => {
          const count = dice.between(2, 3);
          return this.struct(times(count, () => this.any(Math.floor(room / count), depth - 1)));
        }),
    );
  }

  struct(members: Type[]): Type {
    const name = `S${this.structs.length}`;
    const body = members.map((member, at) => declareMember(member, `m${at}`)).join(' ');
    this.structs.push(`struct ${name} { ${body} };`);
    return { kind: 'struct', name, members };
  }
}
