// Statements in which a thread touches only what is its own, and every loop ends.

import { times, type Dice } from './dice.ts';
import { convert, small, type Expressions, type Value } from './expressions.ts';
import { declare, isFloat, scalarsOf, vector, type Place, type Type, type Types } from './types.ts';

/** How many of `Out`'s elements are one thread's. */
export const slots = 16;

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

export class Statements {
  readonly functions: string[] = [];
  readonly #dice: Dice;
  readonly #types: Types;
  readonly #values: Expressions;
  #names = 0;
  #shown = 0;

  constructor(dice: Dice, types: Types, values: Expressions) {
    this.#dice = dice;
    this.#types = types;
    this.#values = values;
  }

  /** Makes every scalar of a value count in the result. */
  show(type: Type, text: string): string {
    const terms = scalarsOf(type, text).map((scalar, at) => {
      const { text: term } = convert(scalar, 'uint');
      return at > 0 ? `${term} * ${2 * at * at + 1}` : term;
    });
    return `Out[id * ${slots} + ${this.#shown++ % slots}] += ${terms.join(' + ')};`;
  }

  /** A list of constants, or of the thread's numbers too. */
  initializer(type: Type, isConstant = false): string {
    const items = scalarsOf(type).map((scalar) =>
      !isConstant && this.#dice.oneIn(4)
        ? 'id'
        : this.#dice.between(0, scalar.type.scalar === 'bool' ? 1 : 9),
    );
    return items.length > 1 ? `{ ${items.join(', ')} }` : String(items[0]);
  }

  /** Declares a local, which is then in scope. */
  local(
    type: Type,
    value = this.#values.like(type)?.text ?? this.initializer(type),
  ): [string, Place] {
    const place = { text: `v${this.#names++}`, type, writable: true };
    this.#values.places.push(place);
    return [`${declare(type, place.text)} = ${value};`, place];
  }

  #look({ text, type }: Value): string[] {
    const name = `v${this.#names++}`;
    return [`${declare(type, name)} = ${text};`, this.show(type, name)];
  }

  #assign(target: Place): string {
    const values = this.#values;
    const { text, type } = values.vectorIn(target);
    const operator = type.scalar === 'uint' ? this.#dice.pick(['', '+', '^', '*']) : '';
    return `${text} ${operator}= ${values.storable(type)};`;
  }

  #copy(target: Place): string {
    const { text, type } = this.#dice.pick(this.#values.path(target).slice(0, 2));
    const [a, b] = times(2, () => this.#values.like(type)?.text);
    if (type.kind === 'vector' && a && b) return `${text} = i ? ${a} : ${b};`;
    if (a && a !== text) return `${text} = ${a};`;
    if (type.kind === 'array') return this.#assign(target);
    return `${text} = (${declare(type)})${this.#dice.pick(['0', 'id'])};`;
  }

  /** Only floats are sure to be small, and only unsigned numbers may wrap. */
  #algebra(): string[] {
    const dice = this.#dice;
    const { text, type } = dice.pick(
      this.#values
        .sample()
        .filter((p) => p.type.kind === 'matrix')
        .concat(this.#values.places[0]!),
    );
    if (type.kind !== 'matrix') return this.#look(this.#values.value(this.#types.vector()));
    const { scalar, rows, columns } = type;
    const operand = (size: number): string => small(this.#values.value(vector(scalar, size), 0));
    const computes = scalar === 'float' || scalar === 'uint';
    const [result, value] = dice.either<[Type, string]>(
      () => [{ ...type, rows: columns, columns: rows }, `transpose(${text})`],
      () => [{ ...type, rows: 2, columns: 2 }, `(${scalar}2x2)${text}`],
      computes && (() => [vector(scalar, rows), `mul(${text}, ${operand(columns)})`]),
      computes && (() => [vector(scalar, columns), `mul(${operand(rows)}, ${text})`]),
      computes && (() => [{ ...type, columns: rows }, `mul(${text}, transpose(${text}))`]),
      computes &&
        (() => [type, `${text} ${dice.pick(['+', '*'])} ${this.#values.like(type)?.text ?? text}`]),
    );
    const name = `v${this.#names++}`;
    return [`${declare(result, name)} = ${value};`, this.show(result, name)];
  }

  /** A function sees only its parameters, so that nothing has two names. */
  #call(target: Place): string {
    const values = this.#values;
    const { places, counters } = values;
    const changed = this.#dice.pick(values.path(target).slice(0, 2));
    const given = this.#dice.pick(values.sample());
    const name = `f${this.#names++}`;
    const [a, b] = [changed, given].map(({ type }, at) => ({
      text: 'ab'[at]!,
      type,
      writable: true,
    }));
    Object.assign(values, { places: [a, b], counters: [] });
    const body = [this.#assign(b!), `if (j) { ${this.#assign(a!)} return; }`, this.#copy(a!)];
    Object.assign(values, { places, counters });
    const parameters = `inout ${declare(changed.type, 'a')}, ${declare(given.type, 'b')}`;
    this.functions.push(
      `void ${name}(${parameters}, uint id, uint i, uint j) {`,
      ...indent(body),
      '}',
    );
    return `${name}(${changed.text}, ${given.text}, id, i, j);`;
  }

  #atomic(target: Place): string[] {
    const { text, type } = this.#values.vectorIn(target);
    // The last part must be a member or an element, and not a component.
    const isWhole = /^[GR]\w+\[id\](\.m\d)*$/.test(text) && /^u?int$/.test(declare(type));
    if (!isWhole || isFloat(type.scalar)) return [this.#assign(target)];
    const operation = this.#dice.pick(['Or', 'Xor', 'And', 'Min', 'Max', 'Exchange']);
    const operand = this.#values.storable(type, 1);
    const [declaration, old] = this.local(type, '0');
    return [declaration, `Interlocked${operation}(${text}, ${operand}, ${old.text});`];
  }

  #control(depth: number): string[] {
    const dice = this.#dice;
    const values = this.#values;
    const test = (): string => values.value(vector('bool'), 1).text;
    const block = (): string[] => indent(this.block(dice.between(1, 2), depth - 1));
    return dice.either(
      () => [
        `${dice.pick(['', '', '[branch] ', '[flatten] '])}if (${test()}) {`,
        ...block(),
        '} else {',
        ...block(),
        '}',
      ],
      () => {
        const k = `k${this.#names++}`;
        const [hint, end] = dice.pick([
          ['', '3'],
          ['', 'id'],
          ['[unroll] ', '2'],
          ['[loop] ', 'id + 1'],
        ]);
        values.counters.push(k);
        const exit = dice.oneIn(2) ? [`  if (${test()}) ${dice.pick(['break', 'continue'])};`] : [];
        const body = [...block(), ...exit, ...(exit.length > 0 ? block() : [])];
        values.counters.pop();
        return [`${hint}for (uint ${k} = 0; ${k} < ${end}; ${k}++) {`, ...body, '}'];
      },
      () => [
        `switch (${values.value(vector('uint'), 1).text} % 4) {`,
        ...['case 0:', 'case 1: case 3:', 'default:'].flatMap((label) => [
          `${label} {`,
          ...indent(this.block(1, 0)),
          '} break;',
        ]),
        '}',
      ],
    );
  }

  one(depth: number): string[] {
    const dice = this.#dice;
    const writable = this.#values.places.filter((place) => place.writable);
    const target = dice.pick(writable);
    const look = (): string[] => this.#look(this.#values.value(this.#types.vector()));
    const assign = (): string[] => [this.#assign(target)];
    return dice.either(
      look,
      look,
      assign,
      assign,
      () => [this.#copy(target)],
      () => this.#algebra(),
      () => this.#atomic(target),
      () => {
        const { type, text } = dice.pick(this.#values.sample());
        const [declaration, place] = this.local(type, text);
        return [declaration, this.show(type, place.text)];
      },
      depth > 0 && (() => [this.#call(target)]),
      depth > 0 && (() => this.#control(depth)),
      depth > 0 && (() => this.#control(depth)),
    );
  }

  block(count: number, depth: number): string[] {
    const outer = [...this.#values.places];
    const lines = times(count, () => this.one(depth)).flat();
    this.#values.places = outer;
    return lines;
  }
}
