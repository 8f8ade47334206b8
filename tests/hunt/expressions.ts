// Expressions with one right value. Whatever could overflow or round is given small whole numbers.

import { times, type Dice } from './dice.ts';
import { declare, isFloat, partsOf, vector } from './types.ts';
import type { Place, Type, Types, Vector } from './types.ts';

/** No small number is further from 0. The sum of four products of them is exact even in a `half`. */
export const largestSmall = 19;

export interface Value {
  text: string;
  type: Vector;
  small?: boolean;
}

const cast = (type: Vector, text: string): string => `(${declare(type)})${text}`;

/** A float goes by way of an integer, which also takes the sign from a zero. */
export function small(value: Value): string {
  const { text, type } = value;
  if (value.small || type.scalar === 'bool') return text;
  const whole = isFloat(type.scalar) ? cast(vector('int', type.size), text) : text;
  const rest = `(${whole} % ${largestSmall})`;
  return type.scalar.endsWith('int') ? rest : cast(type, rest);
}

export function convert(value: Value, scalar: string): Value {
  const from = value.type.scalar;
  if (from === scalar) return value;
  const type = vector(scalar, value.type.size);
  // A negative number is no longer small once it is unsigned.
  const staysSmall = !scalar.startsWith('u') || from.startsWith('u') || from === 'bool';
  if (isFloat(scalar)) return { type, text: cast(type, small(value)), small: true };
  const text = isFloat(from) ? cast(vector('int', type.size), value.text) : value.text;
  const isDone = isFloat(from) && scalar === 'int';
  return { type, text: isDone ? text : cast(type, text), small: value.small && staysSmall };
}

export class Expressions {
  /** What is in scope. */
  places: Place[] = [];
  /** Of the loops around. */
  counters: string[] = [];
  readonly #dice: Dice;
  readonly #types: Types;

  constructor(dice: Dice, types: Types) {
    this.#dice = dice;
    this.#types = types;
  }

  /** `i` and `j` are 0 or 1. */
  readonly index = (at: number, count: number): string => {
    const variable = this.#dice.pick(['id', ...this.counters]);
    const known = String(at);
    const moving = [`${variable} % ${count}`, `i + ${count - 2}`, `j ? ${at} : i`];
    return this.#dice.pick([known, known, known, 'i', 'i', 'j', ...moving]);
  };

  /** The place, and ever smaller parts of it down to a scalar. */
  path(place: Place): Place[] {
    const { text, type } = place;
    const dice = this.#dice;
    if (type.kind === 'matrix' && dice.oneIn(4)) {
      const element = `${text}._m${dice.below(type.rows)}${dice.below(type.columns)}`;
      return [place, { ...place, text: element, type: vector(type.scalar) }];
    }
    if (type.kind === 'vector' && type.size > 1 && !dice.oneIn(4)) {
      const left = ['x', 'y', 'z', 'w'].slice(0, type.size);
      const some = times(dice.between(1, type.size), () => left.splice(dice.below(left.length), 1));
      const swizzled = vector(type.scalar, some.length);
      return [place, { ...place, text: `${text}.${some.join('')}`, type: swizzled }];
    }
    const parts = partsOf(place, this.index);
    return [place, ...(parts.length > 0 ? this.path(dice.pick(parts)) : [])];
  }

  /** Some of the places in scope and of their parts. */
  sample(): Place[] {
    return this.places.flatMap((place) => this.path(place));
  }

  vectorIn(place: Place): Place<Vector> {
    const isVector = (part: Place): part is Place<Vector> => part.type.kind === 'vector';
    return this.#dice.pick(this.path(place).filter(isVector));
  }

  literal(type: Vector): Value {
    const least = /^(u|bool)/.test(type.scalar) ? 0 : -9;
    const numbers = times(type.size, () => this.#dice.between(least, 9));
    const isPlain = declare(type) === 'uint';
    const text = isPlain ? `${numbers[0]}u` : `${declare(type)}(${numbers.join(', ')})`;
    return { type, text, small: true };
  }

  read(place: Place, { scalar, size }: Vector): Value {
    const { text, type } = this.vectorIn(place);
    const swizzle = times(size, () => 'xyzw'[this.#dice.below(type.size)]).join('');
    const resized = vector(type.scalar, size);
    const fitted = type.size === 1 ? `(${cast(resized, text)})` : `${text}.${swizzle}`;
    // Only small numbers are put in a float, but the inputs' bits make any half or double.
    const isSmall = type.scalar === 'float' || type.scalar === 'bool';
    const value = { type: resized, text: type.size === size ? text : fitted, small: isSmall };
    return convert(value, scalar);
  }

  value(type: Vector, depth = 2): Value {
    const dice = this.#dice;
    if (depth === 0 || dice.oneIn(3))
      return dice.oneIn(6) ? this.literal(type) : this.read(dice.pick(this.places), type);
    const { scalar, size } = type;
    const sub = (of = type): Value => this.value(of, depth - 1);
    const other = (count = size): Vector => vector(dice.pick(this.#types.scalars), count);
    const operator = (): Value => this.#operator(type, sub);
    return dice.either<Value>(
      operator,
      operator,
      operator,
      () => convert(sub(other()), scalar),
      () => convert(sub(vector('bool', size)), scalar),
      () => {
        const [test, a, b] = [sub(vector('bool', size)), small(sub()), small(sub())];
        const text = size > 1 ? `select(${test.text}, ${a}, ${b})` : `(${test.text} ? ${a} : ${b})`;
        return { type, text, small: true };
      },
      size > 1 &&
        (() => {
          const parts = [sub(vector(scalar, size - 1)), sub(vector(scalar))];
          const text = `${declare(type)}(${parts.map((part) => part.text).join(', ')})`;
          return { type, text, small: parts.every((part) => part.small) };
        }),
    );
  }

  #operator(type: Vector, sub: (type?: Vector) => Value): Value {
    const dice = this.#dice;
    const { scalar, size } = type;
    if (scalar === 'bool') return { type, text: this.#test(size, sub), small: true };
    const wraps = scalar === 'uint' || scalar === 'uint64_t';
    const any = (): string => sub().text;
    const safe = (of = type): string => (wraps ? sub(of).text : small(sub(of)));
    const number = (value: number): string => cast(type, String(value));
    const isWhole = !isFloat(scalar);
    const text = dice.either(
      () => `(${safe()} ${dice.pick(['+', '-', '*'])} ${safe()})`,
      () => `${dice.pick(['min', 'max'])}(${safe()}, ${safe()})`,
      () => `mad(${safe()}, ${safe()}, ${safe()})`,
      () => `clamp(${safe()}, ${number(2)}, ${number(11)})`,
      !scalar.startsWith('u') && (() => `${dice.pick(['abs', '-'])}(${safe()})`),
      isWhole && (() => `(${any()} ${dice.pick(['&', '|', '^'])} ${dice.pick(['', '~'])}${any()})`),
      isWhole && (() => `(${safe()} ${dice.pick(['/', '%'])} (${any()} | ${number(1)}))`),
      isWhole &&
        (() => `(${any()} ${wraps ? dice.pick(['<<', '>>']) : '>>'} (${any()} & ${number(15)}))`),
      scalar === 'uint' &&
        (() =>
          `${dice.pick(['countbits', 'reversebits', 'firstbithigh', 'firstbitlow'])}(${any()})`),
      scalar === 'float' &&
        (() => `${dice.pick(['floor', 'ceil', 'trunc', 'round'])}(${safe()} * 0.25f)`),
      size === 1 &&
        scalar !== 'double' &&
        (() => {
          const long = vector(scalar, dice.between(2, 4));
          return `dot(${safe(long)}, ${safe(long)})`;
        }),
    );
    return { type, text };
  }

  #test(size: number, sub: (type?: Vector) => Value): string {
    const dice = this.#dice;
    const compare = (): string => {
      const numbers = this.#types.scalars.filter((scalar) => scalar !== 'bool');
      const type = vector(dice.pick(numbers), size);
      return `(${sub(type).text} ${dice.pick(['<', '<=', '>', '==', '!='])} ${sub(type).text})`;
    };
    return dice.either(
      compare,
      compare,
      () => `(!${sub().text})`,
      () => `${dice.pick(['and', 'or'])}(${sub().text}, ${sub().text})`,
      size === 1 && (() => `(${sub().text} ${dice.pick(['&&', '||'])} ${sub().text})`),
      size === 1 &&
        (() => `${dice.pick(['any', 'all'])}(${sub(vector('bool', dice.between(2, 4))).text})`),
    );
  }

  /** What may be kept in memory. */
  storable(type: Vector, depth?: number): string {
    const value = this.value(type, depth);
    return isFloat(type.scalar) ? small(value) : value.text;
  }

  /** A place in scope that has this type. */
  like(type: Type): Place | undefined {
    const found = this.sample().filter((place) => declare(place.type) === declare(type));
    return found.length > 0 ? this.#dice.pick(found) : undefined;
  }
}
