// A small compute shader with one right result, and its inputs, from a seed.

import type { CompileRequest } from '../../sdk/node.ts';
import { Dice, times } from './dice.ts';
import { Expressions, largestSmall } from './expressions.ts';
import { slots, Statements } from './statements.ts';
import { declare, declareMember, scalarsOf, Types, vector, type Type } from './types.ts';

const threads = 4;

/** Neighbouring seeds share their options, so that the engine can keep Clang's headers parsed. */
function optionsOf(seed: number): string[] {
  const profiles = ['cs_6_6', 'cs_6_0', 'cs_6_6 -enable-16bit-types', 'cs_6_2', 'cs_6_6 -Od'];
  const more = ['cs_6_8', 'cs_6_2 -enable-16bit-types', 'cs_6_6 -Zpr'];
  const all = [...profiles, ...more];
  return ['-T', ...all[Math.floor(seed / 25) % all.length]!.split(' ')];
}

class Shader {
  readonly #dice: Dice;
  readonly #types: Types;
  readonly #values: Expressions;
  readonly #statements: Statements;
  readonly #pool: Type[];
  readonly #globals: string[] = [];
  readonly #first: string[] = [];
  readonly #last: string[] = [];
  readonly #buffers: object[] = [];
  readonly #resources: object[] = [];

  constructor(dice: Dice, has16Bits: boolean) {
    this.#dice = dice;
    this.#types = new Types(dice, has16Bits);
    this.#values = new Expressions(dice, this.#types);
    this.#statements = new Statements(dice, this.#types, this.#values);
    this.#pool = times(2, () => this.#types.any());
  }

  /** Gives the `register` clause. The bits of a small float are fit to be read as any type. */
  #bind(Name: string, Kind: string, keys: object = {}): string {
    const Register = this.#resources.length;
    const Data = times(256, () => (this.#dice.oneIn(8) ? 0 : this.#dice.between(2, largestSmall)));
    this.#buffers.push({ Name, Format: 'Float32', Data, ...keys });
    this.#resources.push({ Name, Kind, DirectXBinding: { Register, Space: 0 } });
    return `register(${Kind.startsWith('RW') ? 'u' : Kind === 'ConstantBuffer' ? 'b' : 't'}${Register})`;
  }

  #resource(name: string, kind: string, element?: Type, keys?: object): void {
    const type = element ? `${kind}<${declare(element)}>` : kind;
    this.#globals.push(`${type} ${name} : ${this.#bind(name, kind, keys)};`);
  }

  #offer(text: string, type: Type, writable = false): void {
    this.#values.places.push({ text, type, writable });
  }

  /** A type for a buffer. DXC keeps the bits of a bool that is only copied, and misplaces a 16-bit matrix. */
  #storable(isWritten = false): Type {
    const type = this.#dice.pick(this.#pool);
    const isOdd = (part: Type): boolean =>
      part.kind === 'struct'
        ? part.members.some(isOdd)
        : part.kind === 'array'
          ? isOdd(part.element)
          : (part.scalar === 'bool' && (isWritten || part !== type)) ||
            (part.kind === 'matrix' && /half|16/.test(part.scalar));
    // Whether a struct's padding is written is open too.
    const sizes = new Set(
      scalarsOf(type).map((part) => /half|16|64|double/.exec(part.type.scalar)?.[0]),
    );
    return isOdd(type) || (isWritten && (sizes.size > 1 || scalarsOf(type).length > 32))
      ? vector('uint', this.#dice.between(1, 4))
      : type;
  }

  /** One that has a name. */
  #element(isWritten = false): Type {
    const type = this.#storable(isWritten);
    return type.kind === 'array' ? this.#types.struct([type]) : type;
  }

  #typed(name: string, kind: string, index: string, keys: object = {}): void {
    const [scalar, Format] = this.#dice.pick([
      ['uint', 'UInt32'],
      ['int', 'Int32'],
      ['float', 'Float32'],
    ]);
    const type = vector(scalar!, this.#dice.pick([1, 2, 4]));
    this.#resource(name, kind, type, {
      Format,
      Channels: type.size,
      Data: times(16 * type.size, (at) => (at * 7) % largestSmall),
      ...keys,
    });
    this.#offer(`${name}[${index}]`, type, kind.startsWith('RW'));
  }

  #readOnly(name: string): void {
    const dice = this.#dice;
    const index = dice.pick(['id', 'i', '1']);
    const cbuffer = (): void => {
      const members = times(dice.between(1, 3), () =>
        dice.oneIn(2) ? this.#storable() : this.#types.vector(),
      );
      const body = members.map((type, at) => declareMember(type, `${name}_${at}`)).join(' ');
      this.#globals.push(`cbuffer ${name} : ${this.#bind(name, 'ConstantBuffer')} { ${body} };`);
      for (const [at, type] of members.entries()) this.#offer(`${name}_${at}`, type);
    };
    dice.either(
      cbuffer,
      cbuffer,
      () => {
        const type = this.#types.struct([this.#types.vector(), this.#storable()]);
        this.#resource(name, 'ConstantBuffer', type);
        this.#offer(name, type);
      },
      () => {
        const type = this.#element();
        this.#resource(name, 'StructuredBuffer', type);
        this.#offer(`${name}[${index}]`, type);
      },
      () => {
        const type = this.#element();
        this.#resource(name, 'ByteAddressBuffer');
        this.#first.push(
          this.#statements.local(type, `${name}.Load<${declare(type)}>(${index} * 8)`)[0],
        );
      },
      () => this.#typed(name, 'Buffer', index),
      () => {
        const type = dice.pick(this.#pool);
        this.#globals.push(
          `static const ${declare(type, name)} = ${this.#statements.initializer(type, true)};`,
        );
        this.#offer(name, type);
      },
    );
  }

  #writable(number: number): void {
    const dice = this.#dice;
    const statements = this.#statements;
    const type = dice.pick(this.#pool);
    const name = `R${number}`;
    const local = (of: Type): string => {
      const [declaration, { text }] = statements.local(of);
      this.#first.push(declaration);
      return text;
    };
    dice.either<unknown>(
      () => this.#last.push(statements.show(type, local(type))),
      () => {
        this.#globals.push(
          `static ${declare(type, `P${number}`)} = ${statements.initializer(type, true)};`,
        );
        this.#offer(`P${number}`, type, true);
        this.#last.push(statements.show(type, `P${number}`));
      },
      () => {
        const shared = `G${number}`;
        this.#globals.push(`groupshared ${declare(type, `${shared}[${threads}]`)};`);
        const value = local(type);
        this.#first.push(`${shared}[id] = ${value};`);
        this.#offer(`${shared}[id]`, type, true);
        this.#last.push(
          'GroupMemoryBarrierWithGroupSync();',
          statements.show(type, `${shared}[id ^ 1]`),
        );
      },
      () => {
        const element = this.#element(true);
        this.#resource(name, 'RWStructuredBuffer', element);
        this.#offer(`${name}[id]`, element, true);
      },
      () => {
        const element = this.#element(true);
        this.#resource(name, 'RWByteAddressBuffer');
        this.#last.push(`${name}.Store<${declare(element)}>(id * 256, ${local(element)});`);
      },
      // Stock LLVM cannot write to a texture, so that shader gets the extensions.
      () =>
        dice.oneIn(2)
          ? this.#typed(name, 'RWBuffer', 'id')
          : this.#typed(name, 'RWTexture2D', 'uint2(i, j)', {
              OutputProps: { Width: 4, Height: 4, Depth: 1 },
            }),
    );
  }

  write(): { source: string; inputs: string } {
    const dice = this.#dice;
    this.#resource('Out', 'RWStructuredBuffer', vector('uint'), {
      Format: 'UInt32',
      Data: undefined,
      FillSize: 4 * slots * threads,
    });
    this.#offer('id', vector('uint'));
    times(dice.between(1, 2), (at) => this.#readOnly(`In${at}`));
    times(dice.between(1, 2), (at) => this.#writable(at));
    const middle = this.#statements.block(dice.between(2, 4), dice.between(1, 2));
    const body = ['uint i = id & 1, j = (id >> 1) & 1;', ...this.#first, ...middle, ...this.#last];
    const lines = [
      ...this.#types.structs,
      ...this.#globals,
      ...this.#statements.functions,
      `[numthreads(${threads}, 1, 1)]`,
      'void main(uint id : SV_DispatchThreadID) {',
      ...body.map((line) => `  ${line}`),
      '}',
    ];
    // JSON is YAML.
    const inputs = { Buffers: this.#buffers, DescriptorSets: [{ Resources: this.#resources }] };
    return { source: `${lines.join('\n')}\n`, inputs: JSON.stringify(inputs) };
  }
}

export function generate(seed: number): CompileRequest & { args: string[] } {
  const args = optionsOf(seed);
  const dice = new Dice(String(seed));
  const { source, inputs } = new Shader(dice, args.includes('-enable-16bit-types')).write();
  const files = [
    { name: 'shader.hlsl', content: source },
    { name: 'pipeline.yaml', content: inputs },
  ];
  return { files, args };
}
