// Writes a small module of DXIL from a description of it. Numbers are those of DXIL's specification.

/** One element of a signature. Unless told otherwise, it is a float4 of the user's in the first register. */
export interface Element {
  name: string;
  kind?: number;
  type?: number;
  indices?: number[];
  mode?: number;
  columns?: number;
  row?: number;
  column?: number;
  stream?: number;
}

/** The record of a resource. `fields` are those after its range. */
export interface Resource {
  fields: string;
  symbol?: string;
  register?: number;
  id?: number;
}

export interface Module {
  profile: string;
  triple?: string;
  flags?: number;
  /** Types, variables and further functions. */
  globals?: string;
  /** The entry function's head, after `define`. */
  head?: string;
  /** Its instructions before `end`. With null, it is only declared. */
  body?: string | null;
  end?: string;
  /** The entry point's tags and values. */
  properties?: string;
  inputs?: Element[];
  outputs?: Element[];
  constants?: Element[];
  srvs?: Resource[];
  uavs?: Resource[];
  cbuffers?: Resource[];
  samplers?: Resource[];
  /** Named metadata, which replaces the usual one. Null leaves it out. */
  named?: Record<string, string | null>;
}

/** For each rule, how a valid module must differ to break it. */
export type Breaches = Record<string, Partial<Module>>;

export interface Group {
  valid: Module;
  breaches: Breaches;
}

export const ints = (...values: number[]): string => values.map((n) => `i32 ${n}`).join(', ');
export const tuple = (...values: number[]): string => `!{${ints(...values)}}`;
export const undefs = (type: string, count: number): string =>
  Array(count).fill(`${type} undef`).join(', ');

/** A call of an operation, whose function `writeModule` declares. */
export function op(result: string, name: string, opcode: number, ...operands: string[]): string {
  return `call ${result} @dx.op.${name}(${[`i32 ${opcode}`, ...operands].join(', ')})`;
}

const types = `
%dx.types.Handle = type { i8* }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.ResRet.f64 = type { double, double, double, double, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%Float = type { float }`;

function declareOperations(code: string): string {
  const declared = new Set<string>();
  for (const [, result, name, operands] of code.matchAll(/call (\S+) (@dx\.op\.[^(]+)\((.*)\)/g)) {
    const parameters = operands!.replace(/\{.*?\}/g, '_').split(', ');
    declared.add(`declare ${result} ${name}(${parameters.map((one) => one.split(' ')[0]).join()})`);
  }
  return [...declared].join('\n');
}

function writeElement(element: Element, id: number): string {
  const { name, kind = 0, type = 9, indices = [0], mode = 0, columns = 4, row = 0 } = element;
  const { column = row < 0 ? -1 : 0, stream } = element;
  const place = `i32 ${indices.length}, i8 ${columns}, i32 ${row}, i8 ${column}`;
  const tags = stream ? tuple(0, stream) : 'null';
  return `!{i32 ${id}, !"${name}", i8 ${type}, i8 ${kind}, ${tuple(...indices)}, i8 ${mode}, ${place}, ${tags}}`;
}

function writeResource(resource: Resource, index: number): string {
  const { fields, symbol = '%Float* undef', register = index, id = index } = resource;
  return `!{i32 ${id}, ${symbol}, !"R", ${ints(0, register, 1)}, ${fields}}`;
}

function writeLists<T>(lists: (T[] | undefined)[], write: (item: T, index: number) => string) {
  const each = lists.map((list) => (list?.length ? `!{${list.map(write).join(', ')}}` : 'null'));
  return each.every((list) => list === 'null') ? null : `!{${each.join(', ')}}`;
}

function writeMetadata(module: Module, head: string): string {
  const [stage, , minor] = module.profile.split('_');
  const resources = writeLists(
    [module.srvs, module.uavs, module.cbuffers, module.samplers],
    writeResource,
  );
  const signatures = writeLists([module.inputs, module.outputs, module.constants], writeElement);
  const record = (start: string, ...tags: (string | undefined)[]) =>
    `!{${start}, ${resources}, ${tags.some(Boolean) ? `!{${tags.filter(Boolean).join(', ')}}` : null}}`;
  const flags = module.flags ? `i32 0, i64 ${module.flags}` : undefined;
  const type = head.replace('@main', '').replace(/ %\w+(?=[,)])|(?<=\)).*/g, '');
  const entry = `${type}* @main, !"main", ${signatures}`;
  const named = {
    'dx.version': tuple(1, Number(minor)),
    'dx.valver': tuple(1, 8),
    'dx.shaderModel': `!{!"${stage}", i32 6, i32 ${minor}}`,
    'dx.resources': resources,
    'dx.entryPoints':
      stage === 'lib'
        ? [record('null, !"", null', flags), record(entry, module.properties)]
        : record(entry, flags, module.properties),
    ...module.named,
  };
  return Object.entries(named)
    .filter(([, nodes]) => nodes)
    .flatMap(([name, nodes], list) => {
      const own = [nodes].flat().map((node, index) => [`!${10 * (list + 1) + index}`, node]);
      return [`!${name} = !{${own.map(([id]) => id).join()}}`, ...own.map((one) => one.join('='))];
    })
    .join('\n');
}

export function writeModule(module: Module): string {
  const { triple = 'dxil-ms-dx', head = 'void @main()', body = '', end = 'ret void' } = module;
  const main = body === null ? `declare ${head}` : `define ${head} {\nentry:\n${body}\n${end}\n}`;
  const code = `${module.globals ?? ''}\n${main}`;
  return [
    `target triple = "${triple}"`,
    types,
    code,
    declareOperations(code),
    writeMetadata(module, head),
  ].join('\n');
}
