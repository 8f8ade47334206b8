// Random cbuffers and reads of them, in the spelling of LLVM 21 and in the current one.

import fc from 'fast-check';

const scalarBytes = { half: 2, i16: 2, float: 4, i32: 4, double: 8, i64: 8 };
type Scalar = keyof typeof scalarBytes;
type Leaf = { scalar: Scalar; width: number };
type Type = Leaf | { element: Type; count: number } | { fields: Type[] };

export interface Read {
  /** Picks the member, and then an element or field at each level. */
  path: number[];
  /** Bit n makes the index at level n a run-time value. */
  dynamic: number;
  /** How LLVM 21 spelled the address: as Clang wrote it, or as the optimizer left it. */
  form: 'typed' | 'bytes';
}

export interface Program {
  members: Type[];
  reads: Read[];
  /** Lays the members out last first, as `packoffset` can. */
  reversed: boolean;
  /** Has memory whose size depends on the data layout, which makes the upgrade keep that. */
  keepsLayout: boolean;
}

const leaf = fc.record({
  scalar: fc.constantFrom(...(Object.keys(scalarBytes) as Scalar[])),
  width: fc.integer({ min: 1, max: 4 }),
});

function anyType(depth: number): fc.Arbitrary<Type> {
  if (depth === 0) return leaf;
  const inner = anyType(depth - 1);
  return fc.oneof(
    leaf,
    fc.record({ element: inner, count: fc.integer({ min: 1, max: 4 }) }),
    fc.record({ fields: fc.array(inner, { minLength: 1, maxLength: 3 }) }),
  );
}

export const anyProgram: fc.Arbitrary<Program> = fc.record({
  members: fc.array(anyType(3), { minLength: 1, maxLength: 5 }),
  reads: fc.array(
    fc.record({
      path: fc.array(fc.nat(59), { minLength: 4, maxLength: 4 }),
      dynamic: fc.nat(15),
      form: fc.constantFrom('typed', 'bytes'),
    }),
    { minLength: 4, maxLength: 8 },
  ),
  reversed: fc.boolean(),
  keepsLayout: fc.boolean(),
});

const roundUp = (bytes: number, unit: number) => Math.ceil(bytes / unit) * unit;
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const leafName = ({ scalar, width }: Leaf) => (width === 1 ? scalar : `<${width} x ${scalar}>`);
const padding = (bytes: number) => `target("dx.Padding", ${bytes})`;

/** HLSL's rules for packing. */
function pack(fields: Type[]): { offsets: number[]; size: number } {
  let size = 0;
  const offsets = fields.map((field) => {
    let offset = roundUp(size, 'scalar' in field ? scalarBytes[field.scalar] : 16);
    if ((offset % 16) + realSize(field) > 16) offset = roundUp(offset, 16);
    size = offset + realSize(field);
    return offset;
  });
  return { offsets, size };
}

function realSize(type: Type): number {
  if ('scalar' in type) return scalarBytes[type.scalar] * type.width;
  if ('fields' in type) return pack(type.fields).size;
  return roundUp(realSize(type.element), 16) * (type.count - 1) + realSize(type.element);
}

/** Under LLVM 21's data layout, with Clang's packed structs. */
function unpaddedSize(type: Type): number {
  if ('scalar' in type) return scalarBytes[type.scalar] * (type.width === 3 ? 4 : type.width);
  if ('fields' in type) return sum(type.fields.map(unpaddedSize));
  return unpaddedSize(type.element) * type.count;
}

function oldType(type: Type, withLayout: boolean): string {
  if ('scalar' in type) return leafName(type);
  if ('element' in type) return `[${type.count} x ${oldType(type.element, withLayout)}]`;
  const struct = `<{ ${type.fields.map((field) => oldType(field, withLayout)).join(', ')} }>`;
  const { offsets, size } = pack(type.fields);
  return withLayout ? `target("dx.Layout", ${struct}, ${size}, ${offsets.join(', ')})` : struct;
}

function rowType(element: Type): string {
  const gap = roundUp(realSize(element), 16) - realSize(element);
  return gap === 0 ? newType(element) : `<{ ${newType(element)}, ${padding(gap)} }>`;
}

function newType(type: Type): string {
  if ('scalar' in type) return leafName(type);
  if ('element' in type)
    return `<{ [${type.count - 1} x ${rowType(type.element)}], ${newType(type.element)} }>`;
  const { offsets } = pack(type.fields);
  const parts = type.fields.flatMap((field, at) => {
    const gap = at === 0 ? 0 : offsets[at]! - offsets[at - 1]! - realSize(type.fields[at - 1]!);
    return gap === 0 ? [newType(field)] : [padding(gap), newType(field)];
  });
  return `<{ ${parts.join(', ')} }>`;
}

/** Gives the code that loads `%r<id>`, and the real offset within the member. */
function spellRead(member: Type, name: string, read: Read, id: number, old: boolean) {
  const code: string[] = [];
  const emit = (instruction: string) => {
    code.push(`%t${id}.${code.length} = ${instruction}`);
    return `%t${id}.${code.length - 1}`;
  };
  let pointer = name;
  const advance = (type: string, ...indices: (string | number)[]) => {
    const list = indices.map((index) => `i32 ${index}`).join(', ');
    pointer = emit(`getelementptr ${type}, ptr addrspace(2) ${pointer}, ${list}`);
  };

  let type = member;
  let offset = 0;
  let constant = 0;
  for (let level = 1; !('scalar' in type); level++) {
    const index = read.path[level]! % ('fields' in type ? type.fields.length : type.count);
    const next: Type = 'fields' in type ? type.fields[index]! : type.element;
    const isDynamic = 'element' in type && (read.dynamic >> level) & 1;
    const value = isDynamic ? emit(`freeze i32 ${index}`) : index;
    const real =
      'fields' in type ? pack(type.fields).offsets[index]! : index * roundUp(realSize(next), 16);
    offset += real;

    if (!old && isDynamic) advance(rowType(next), value);
    else if (!old) constant += real;
    else if (read.form === 'typed') advance(oldType(type, false), 0, value);
    else if (isDynamic) advance('i8', emit(`mul i32 ${value}, ${unpaddedSize(next)}`));
    else if ('fields' in type) advance('i8', sum(type.fields.slice(0, index).map(unpaddedSize)));
    else advance('i8', index * unpaddedSize(next));
    type = next;
  }
  if (!old) advance('i8', constant);
  code.push(`%r${id} = load ${leafName(type)}, ptr addrspace(2) ${pointer}`);
  return { code, offset, leaf: type };
}

/** A shader that stores each read in `Out`, 32 bytes apart, and the offset of each scalar that it reads. */
export function spell(program: Program, old: boolean): { text: string; offsets: number[] } {
  const { members, reads, reversed, keepsLayout } = program;
  const inOrder = <T>(list: T[]) => (reversed ? list.toReversed() : list);
  const { size, offsets: laidOut } = pack(inOrder(members));
  const starts = inOrder(laidOut);
  const fields = members.map((member) => oldType(member, true)).join(', ');
  const layout = old
    ? `target("dx.Layout", <{ ${fields} }>, ${size}, ${starts.join(', ')})`
    : newType({ fields: inOrder(members) });
  const handle = `target("dx.CBuffer", ${layout})`;
  const output = 'target("dx.RawBuffer", i8, 1, 0)';
  const bind = (name: string) =>
    `@llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ${old ? 'i1 false, ' : ''}ptr @${name}.str)`;

  const offsets: number[] = [];
  const body = reads.flatMap((read, id) => {
    const at = read.path[0]! % members.length;
    const { code, offset, leaf } = spellRead(members[at]!, `@m${at}`, read, id, old);
    for (let lane = 0; lane < leaf.width; lane++)
      offsets.push(starts[at]! + offset + lane * scalarBytes[leaf.scalar]);
    const store = `call void @llvm.dx.resource.store.rawbuffer(${output} %out, i32 ${32 * id}, i32 poison, ${leafName(leaf)} %r${id})`;
    return [...code, store];
  });
  const globals = members.map(
    (member, at) =>
      `@m${at} = external addrspace(2) global ${old ? oldType(member, true) : newType(member)}`,
  );
  const listed = members.map((_, at) => `ptr addrspace(2) @m${at}`);

  const text = `target triple = "dxil-pc-shadermodel6.6-compute"
@CB.str = private constant [3 x i8] c"CB\\00"
@Out.str = private constant [4 x i8] c"Out\\00"
@CB.cb = global ${handle} poison
${globals.join('\n')}
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ${keepsLayout ? '%local = alloca [2 x <3 x float>]' : ''}
  %cb = call ${handle} ${bind('CB')}
  store ${handle} %cb, ptr @CB.cb
  %out = call ${output} ${bind('Out')}
  ${body.join('\n  ')}
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @CB.cb, ${(old ? listed : inOrder(listed)).join(', ')}}
`;
  return { text, offsets };
}
