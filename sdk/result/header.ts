// A C++ header with a struct for each cbuffer and buffer element, which the compiler checks against the shader's layout.

import type { CBufferMember, CBufferValue } from '../../schema/cbuffers.ts';
import type { Run } from '../core/run.ts';
import { unplacedTables } from '../tables/inspect.ts';
import { contentOf, describeExtent, layoutsOf, type Layout } from '../tables/layouts.ts';
import { comment, Scope } from './names.ts';

/** A declarator's two halves: `float` and `[3]`. */
type Type = [base: string, bounds: string];

const paddedArray = `#ifndef DXSTEP_PADDED_ARRAY
#define DXSTEP_PADDED_ARRAY
#pragma pack(push, 1)
namespace dxstep {
// An array or matrix in a cbuffer. Each element starts a 16-byte row, and the
// last one is not padded, so that another member may follow it in its row.
template <typename T, size_t Count, size_t Stride> struct PaddedArray {
  struct Padded {
    T value;
    uint8_t padding[Stride - sizeof(T)];
  } front[Count - 1];
  T last;

  T &operator[](size_t i) { return i + 1 < Count ? front[i].value : last; }
  const T &operator[](size_t i) const { return i + 1 < Count ? front[i].value : last; }
};
} // namespace dxstep
#pragma pack(pop)
#endif`;

/** C++ has no half, and its bool is too small. */
function scalarOf({ scalar, scalarSize = 1 }: CBufferValue): string {
  if (scalar === 'float' && scalarSize >= 4) return scalarSize === 4 ? 'float' : 'double';
  return `${scalar === 'int' ? '' : 'u'}int${scalarSize * 8}_t`;
}

/** What the C++ type does not tell. */
function describe(member: CBufferMember, spelled: string): string | undefined {
  let inner: CBufferValue = member;
  while (inner.kind === 'array' && inner.element) inner = inner.element;
  const order = inner.kind === 'matrix' ? `, by ${inner.rowMajor ? 'rows' : 'columns'}` : '';
  const elsewhere =
    member.expectedOffset === undefined
      ? ''
      : `; DXC would put it at byte ${member.expectedOffset}`;
  const text = member.type + order + elsewhere;
  return text === spelled ? undefined : comment(text);
}

class Writer {
  readonly blocks: string[] = [];
  /** A line of comment for each buffer. */
  readonly contents: string[] = [];
  /** The most that a struct may be aligned to: in a cbuffer, none is padded at its end. */
  packing = 4;
  hasPaddedArray = false;
  readonly #names = new Scope();
  /** The name of each struct that is written, by its HLSL name and its layout. */
  readonly #written = new Map<string, string>();
  #inCBuffer = false;

  add(layout: Layout, content: CBufferValue): void {
    const { kind, buffer } = layout;
    this.#inCBuffer = kind === 'cbuffer';
    const [base, bounds] = this.#type(content);
    const name = content.members ? base : this.#names.add(`${buffer.name}Element`);
    this.contents.push(
      comment(`  ${name}, for the ${kind} ${buffer.name} (${describeExtent(layout)})`),
    );
    if (content.members) return;
    const assertion = `static_assert(sizeof(${name}) == ${content.size}, "${name}");`;
    this.blocks.push(`using ${name} = ${base}${bounds}; ${comment(content.type)}\n${assertion}`);
  }

  #type(value: CBufferValue): Type {
    const { element, count, stride, size, scalarSize } = value;
    if (value.members) return [this.#struct(value, value.members), ''];
    if (!element) {
      if (!scalarSize || ![1, 2, 4, 8].includes(scalarSize)) return ['uint8_t', `[${size}]`];
      return [scalarOf(value), value.kind === 'vector' ? `[${size / scalarSize}]` : ''];
    }
    const [base, bounds] = this.#type(element);
    if (count === 1 || stride === element.size) return [base, `[${count}]${bounds}`];
    this.hasPaddedArray = true;
    return [`dxstep::PaddedArray<${base}${bounds}, ${count}, ${stride}>`, ''];
  }

  #struct({ type, offset: start, size }: CBufferValue, members: CBufferMember[]): string {
    const scope = new Scope();
    const names = members.map(({ name, offset }) => scope.add(name || `at${offset - start}`));
    const lines: [code: string, note?: string][] = [];
    const places: [name: string, offset: number, size: number][] = [];
    // In bits: how far the struct is filled, and the end of the last bit-field's word.
    let [filled, wordEnd, wordType, paddings] = [0, 0, '', 0];
    const fillWord = (to: number): void => {
      if (Math.min(to, wordEnd) <= filled) return;
      lines.push([`${wordType} : ${Math.min(to, wordEnd) - filled};`]);
      filled = Math.min(to, wordEnd);
    };
    const fillTo = (byte: number): void => {
      fillWord(byte * 8);
      if (byte * 8 <= filled) return;
      lines.push([`uint8_t ${scope.add(`_pad${paddings++}`)}[${byte - filled / 8}];`]);
      filled = byte * 8;
    };

    for (const [index, member] of members.entries()) {
      const [name, offset] = [names[index]!, member.offset - start];
      // A member would hide a struct of its name from those after it.
      const [base, bounds] = this.#type(member);
      const spelled = base.replace(/(?<![\w:])[\p{ID_Continue}]+/gu, (word) =>
        names.includes(word) ? `struct ${word}` : word,
      );
      fillTo(offset);
      if (member.bits) {
        [wordEnd, wordType] = [(offset + member.size) * 8, `uint${member.size * 8}_t`];
        fillWord(offset * 8 + member.bits.first);
        lines.push([
          `${spelled} ${name} : ${member.bits.width};`,
          comment(`${member.type}, in the word at ${offset}`),
        ]);
        filled += member.bits.width;
      } else {
        lines.push([`${spelled} ${name}${bounds};`, describe(member, base + bounds)]);
        places.push([name, offset, member.size]);
        [filled, wordEnd] = [(offset + member.size) * 8, 0];
      }
    }
    fillTo(size);
    while (size % this.packing !== 0) this.packing /= 2;

    const key = JSON.stringify([type, lines]);
    const known = this.#written.get(key);
    if (known) return known;
    const name = this.#names.add(type || 'Unnamed', this.#inCBuffer ? '_cbuffer' : '');
    this.#written.set(key, name);
    const width = Math.min(
      48,
      lines.reduce((most, [code]) => Math.max(most, code.length), 0),
    );
    this.blocks.push(
      [
        `struct ${name} {`,
        ...lines.map(([code, note]) => `  ${note ? `${code.padEnd(width)} ${note}` : code}`),
        '};',
        ...places.map(
          ([member, offset, bytes]) =>
            `static_assert(offsetof(${name}, ${member}) == ${offset} && sizeof(${member === name ? `${name}{}.` : `${name}::`}${member}) == ${bytes}, "${name}::${member}");`,
        ),
        `static_assert(sizeof(${name}) == ${size}, "${name}");`,
      ].join('\n'),
    );
    return name;
  }
}

/** The layouts of the result, and then those of the buffers that this entry point drops, since the host has them too. */
export async function declaredLayouts(run: Run, signal?: AbortSignal): Promise<Layout[]> {
  const last = layoutsOf(run.trace);
  const first = run.indexOf('clang-codegen');
  const dropped = new Set(run.trace.unused.map(({ name }) => name));
  if (first === undefined || dropped.size === 0) return last;
  const early = layoutsOf(await unplacedTables(run, first, signal));
  return [...last, ...early.filter(({ buffer }) => dropped.has(buffer.name))];
}

/** The defects of stock LLVM's that make a layout other than DXC's. */
const misplacing = [
  'const-global',
  'namespace-global',
  'pack-matrix',
  'cbuffer-bit-fields',
  'struct-padding',
];

function warningsOf({ trace }: Run): string[] {
  const messages = trace.defects
    .filter(({ id, repaired }) => !repaired && misplacing.includes(id))
    .map(({ message }) => `  ${message}`);
  const warning = "WARNING: these are stock LLVM's layouts. The option --repair gives DXC's.";
  return messages.length > 0 ? [[warning, ...messages].map(comment).join('\n')] : [];
}

/** The header for all the buffers that the run's source declares. It needs C++11, and nothing but the C library. */
export async function cppHeader(run: Run, signal?: AbortSignal): Promise<string> {
  const layouts = await declaredLayouts(run, signal);
  const writer = new Writer();
  // A struct that is in both kinds of buffer keeps its name outside the cbuffer.
  const rank = ({ kind }: Layout): number => Number(kind === 'cbuffer');
  for (const layout of layouts.toSorted((a, b) => rank(a) - rank(b))) {
    const content = contentOf(layout);
    const { kind, buffer } = layout;
    if (content) writer.add(layout, content);
    else if (kind !== 'byte-address buffer' && buffer.size > 0)
      writer.contents.push(
        comment(`  nothing for the ${kind} ${buffer.name}, whose members are not recorded`),
      );
  }
  const file = run.trace.options?.file.split(/[\\/]/).at(-1) ?? '';
  const contents =
    writer.contents.length > 0 ? writer.contents : ['//   no cbuffer and no structured buffer'];
  const guard = `DXSTEP_${file.toUpperCase()}_H`.replace(/[^A-Z0-9]+/g, '_');
  return `${[
    [comment(`Written by dxstep structs from ${file}. It has`), ...contents].join('\n'),
    ...warningsOf(run),
    `#ifndef ${guard}\n#define ${guard}`,
    '#include <stddef.h>\n#include <stdint.h>',
    ...(writer.hasPaddedArray ? [paddedArray] : []),
    ...(writer.blocks.length > 0
      ? [`#pragma pack(push, ${writer.packing})`, ...writer.blocks, '#pragma pack(pop)']
      : []),
    '#endif',
  ].join('\n\n')}\n`;
}
