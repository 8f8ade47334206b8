// Breaches of the rules on resources: their records, their handles and each access.

import { type Group, ints, op, type Resource, tuple, undefs } from './module.ts';

const Handle = '%dx.types.Handle';
const Texel = '%dx.types.ResRet.f32';
const kinds = { t2D: 2, t2DMS: 3, t3D: 4, cube: 5, typed: 10, raw: 11, structured: 12 };
const [cbuffer, sampler, feedback] = [13, 14, 17];
/** Bits of a handle's annotation, and formats of four components. */
const [uav, comparesOrCounts, reorderCoherent] = [0x1000, 0x8000, 0x10000];
const [floats, uints] = [0x409, 0x405];

function handle(name: string, kind: number, detail = floats): string {
  const isSampler = `i1 ${(kind & 0xff) === sampler}`;
  const properties = `%dx.types.ResourceProperties { ${ints(kind, detail)} }`;
  return `%${name}0 = ${op(Handle, 'createHandleFromHeap', 218, 'i32 0', isSampler, 'i1 false')}
    %${name} = ${op(Handle, 'annotateHandle', 216, `${Handle} %${name}0`, properties)}`;
}

/** Takes %h from the heap for the call, with two samplers: %s, and %c which compares. */
const on = (kind: number, call: string, detail?: number) => ({
  body: [
    handle('h', kind, detail),
    handle('s', sampler, 0),
    handle('c', sampler | comparesOrCounts, 0),
    '%n = add i32 1, 0',
    call,
  ].join('\n'),
});

const h = `${Handle} %h`;
/** Operands of one type, padded with undef. */
const padded = (type: string, size: number, ...values: (number | string)[]) =>
  Array.from({ length: size }, (_, index) => `${type} ${values[index] ?? 'undef'}`).join(', ');
const zeros = (count: number, size = 4) => padded('float', size, ...Array(count).fill('0.0'));
const offsets = (...values: number[]) => padded('i32', 3, ...values);

const sampling =
  (name: string, opcode: number, usual: string, ...rest: string[]) =>
  ({ by = usual, at = zeros(2), offset = offsets(0, 0), last = rest } = {}) =>
    op(Texel, `${name}.f32`, opcode, h, `${Handle} %${by}`, at, offset, ...last);
const sample = sampling('sample', 60, 's', 'float undef');
const sampleBias = sampling('sampleBias', 61, 's');
const sampleCmp = sampling('sampleCmpLevelZero', 65, 'c', 'float 0.0');
const gather = sampling('textureGather', 73, 's', 'i32 0')({ offset: ints(0, 0) });
const lod = (by: string) =>
  op('float', 'calculateLOD.f32', 81, h, `${Handle} %${by}`, zeros(2, 3), 'i1 true');
const loadTexel = (mip = 'undef', offset = offsets()) =>
  op(Texel, 'textureLoad.f32', 66, h, `i32 ${mip}`, offsets(0, 0), offset);
const storeTexel = op('void', 'textureStore.f32', 67, h, offsets(0, 0), zeros(4), 'i8 15');
const load = (offset = 'undef') => op(Texel, 'bufferLoad.f32', 68, h, 'i32 0', `i32 ${offset}`);
const store = (values: number, mask: number) =>
  op('void', 'bufferStore.f32', 69, h, padded('i32', 2, 0), zeros(values), `i8 ${mask}`);
const loadRaw = (type: string, alignment = '8') => {
  const operands = [h, padded('i32', 2, 0), 'i8 1', `i32 ${alignment}`];
  return op(`%dx.types.ResRet.${type}`, `rawBufferLoad.${type}`, 139, ...operands);
};
const loadRow = op('%dx.types.CBufRet.f32', 'cbufferLoadLegacy.f32', 59, h, 'i32 1');
const count = (by: number) => op('i32', 'bufferUpdateCounter', 70, h, `i8 ${by}`);
const measure = (mip: string) =>
  `%d = ${op('%dx.types.Dimensions', 'getDimensions', 72, h, `i32 ${mip}`)}`;

const accesses: Group = {
  valid: { profile: 'ps_6_6', flags: 0xc0000000, ...on(kinds.t2D, sample()) },
  breaches: {
    'INSTR.SAMPLERMODEFORSAMPLE': on(kinds.t2D, sample({ by: 'c' })),
    'INSTR.SAMPLERMODEFORSAMPLEC': on(kinds.t2D, sampleCmp({ by: 's' })),
    'INSTR.SAMPLERMODEFORLOD': on(kinds.t2D, lod('c')),
    'INSTR.SAMPLECOMPTYPE': on(kinds.t2D, sample(), uints),
    'INSTR.IMMBIASFORSAMPLEB': on(kinds.t2D, sampleBias({ last: ['float 16.0', 'float undef'] })),
    'INSTR.RESOURCECOORDINATEMISS': on(kinds.t2D, sample({ at: zeros(1) })),
    'INSTR.RESOURCECOORDINATETOOMANY': on(kinds.t2D, sample({ at: zeros(3) })),
    'INSTR.RESOURCEOFFSETMISS': on(kinds.t2D, sample({ offset: offsets(0) })),
    'INSTR.RESOURCEOFFSETTOOMANY': on(kinds.t2D, sample({ offset: offsets(0, 0, 0) })),
    'INSTR.TEXTUREOFFSET': on(kinds.t2D, sample({ offset: offsets(8, 0) })),
    'INSTR.RESOURCECLASSFORSAMPLERGATHER': on(kinds.t2D | uav, sample()),
    'INSTR.RESOURCECLASSFORLOAD': on(cbuffer, load()),
    'INSTR.RESOURCECLASSFORUAVSTORE': on(kinds.typed, store(4, 15)),
    'INSTR.RESOURCEKINDFORSAMPLE': on(kinds.t2DMS, sample()),
    'INSTR.RESOURCEKINDFORSAMPLEC': on(kinds.t3D, sampleCmp()),
    'INSTR.RESOURCEKINDFORGATHER': on(kinds.t3D, gather),
    'INSTR.RESOURCEKINDFORCALCLOD': on(kinds.t2DMS, lod('s')),
    'INSTR.RESOURCEKINDFORTEXTURELOAD': on(kinds.cube, loadTexel('0')),
    'INSTR.RESOURCEKINDFORTEXTURESTORE': on(kinds.typed | uav, storeTexel),
    'INSTR.RESOURCEKINDFORBUFFERLOADSTORE': on(kinds.t2D, load()),
    'INSTR.RESOURCEKINDFORGETDIM': on(cbuffer, measure('undef')),
    'INSTR.SAMPLEINDEXFORLOAD2DMS': on(kinds.t2DMS, loadTexel()),
    'INSTR.MIPONUAVLOAD': on(kinds.t2D | uav, loadTexel('0')),
    'INSTR.OFFSETONUAVLOAD': on(kinds.t2D | uav, loadTexel('undef', offsets(0, 0))),
    'INSTR.COORDINATECOUNTFORRAWTYPEDBUF': on(kinds.raw, load('0')),
    'INSTR.COORDINATECOUNTFORSTRUCTBUF': on(kinds.structured, load(), 4),
    'INSTR.CONSTALIGNFORRAWBUF': on(kinds.raw, loadRaw('f32', '%n')),
    'INSTR.WRITEMASKFORTYPEDUAVSTORE': on(kinds.typed | uav, store(1, 1)),
    'INSTR.WRITEMASKGAPFORUAV': on(kinds.raw | uav, store(3, 5)),
    'INSTR.WRITEMASKMATCHVALUEFORUAVSTORE': on(kinds.raw | uav, store(2, 1)),
    'INSTR.UNDEFINEDVALUEFORUAVSTORE': on(kinds.raw | uav, store(1, 3)),
    'INSTR.CBUFFERCLASSFORCBUFFERHANDLE': on(kinds.raw, loadRow),
    'INSTR.CBUFFEROUTOFBOUND': on(cbuffer, loadRow, 16),
    'INSTR.BUFFERUPDATECOUNTERONUAV': on(kinds.structured, count(1), 4),
    'INSTR.BUFFERUPDATECOUNTERONRESHASCOUNTER': on(kinds.structured | uav, count(1), 4),
    'INSTR.MIPLEVELFORGETDIMENSION': on(kinds.raw, measure('0')),
    'INSTR.UNDEFRESULTFORGETDIMENSION': on(
      kinds.t2D,
      `${measure('0')}\nextractvalue %dx.types.Dimensions %d, 2`,
    ),
    'INSTR.ATOMICINTRINNONUAV': on(
      kinds.raw,
      op('i32', 'atomicBinOp.i32', 78, h, 'i32 0', offsets(0), 'i32 1'),
    ),
    'INSTR.CHECKACCESSFULLYMAPPED': { body: op('i1', 'checkAccessFullyMapped.i32', 71, 'i32 0') },
    'INSTR.HANDLENOTFROMCREATEHANDLE': on(kinds.raw, load().replace('%h', '%h0')),
    'INSTR.REORDERCOHERENTREQUIRESSM69': on(kinds.raw | uav | reorderCoherent, load()),
  },
};

const srv = (kind: number, tags = tuple(0, 9), samples = 0): Resource => ({
  fields: `${ints(kind, samples)}, ${tags}`,
});
const writable = (kind: number, tags: string, { coherent = 0, counter = 0, ordered = 0 } = {}) => ({
  fields: `i32 ${kind}, i1 ${coherent}, i1 ${counter}, i1 ${ordered}, ${tags}`,
});
const stride = (bytes: number) => tuple(1, bytes);
const create = (ofClass: number, id = '0') =>
  `%h = ${op(Handle, 'createHandle', 57, `i8 ${ofClass}`, `i32 ${id}`, 'i32 0', 'i1 false')}`;

/** A cbuffer R of 48 bytes, whose float4 and array of one float lie at these offsets. */
function laidOut(vector: number, array: number) {
  const field = (name: string, offset: number) => `!{i32 6, !"${name}", ${ints(3, offset, 7, 9)}}`;
  const fields = `!{i32 48, ${field('v', vector)}, ${field('a', array)}}`;
  return {
    globals: '%R = type { <4 x float>, [1 x float] }',
    cbuffers: [{ symbol: '%R* undef', fields: 'i32 48, null' }],
    named: { 'dx.typeAnnotations': `!{i32 0, %R undef, ${fields}}` },
  };
}
const variable = (type: string, resource: Resource) => ({
  globals: `${laidOut(0, 16).globals}\n@r = external constant ${type}`,
  list: [{ ...resource, symbol: `${type}* @r` }],
});
const wide = variable('{ <4 x double> }', srv(kinds.typed));
const scalar = variable('float', { fields: 'i32 4, null' });

const records: Group = {
  valid: {
    profile: 'vs_6_2',
    flags: 0x10010,
    ...laidOut(0, 16),
    srvs: [srv(kinds.raw, 'null'), srv(kinds.t2D)],
    uavs: [writable(kinds.structured, stride(4), { counter: 1 })],
    samplers: [{ fields: 'i32 1, null' }],
    body: `${create(1)}\n${count(1)}`,
  },
  breaches: {
    'INSTR.CREATEHANDLEIMMRANGEID': { body: `%n = add i32 0, 0\n${create(0, '%n')}` },
    'INSTR.OPCONSTRANGE': { body: create(0, '7') },
    'INSTR.ONLYONEALLOCCONSUME': { body: [create(1), count(1), count(-1)].join('\n') },
    'SM.64BITRAWBUFFERLOADSTORE': { body: `${create(0)}\n${loadRaw('f64')}` },
    'SM.OPCODEININVALIDFUNCTION': { profile: 'vs_6_6' },
    'META.DENSERESIDS': { srvs: [{ ...srv(kinds.t2D), id: 1 }] },
    'META.STRUCTBUFALIGNMENT': { srvs: [srv(kinds.structured, stride(6))] },
    'META.STRUCTBUFALIGNMENTOUTOFBOUND': { srvs: [srv(kinds.structured, stride(2052))] },
    'META.TEXTURETYPE': { globals: wide.globals, srvs: wide.list },
    'META.VALIDSAMPLERMODE': { samplers: [{ fields: 'i32 3, null' }] },
    'META.COHERENCENOTONAPPENDCONSUME': {
      uavs: [writable(kinds.structured, stride(4), { counter: 1, coherent: 1 })],
    },
    'SM.COUNTERONLYONSTRUCTBUF': { uavs: [writable(kinds.raw, 'null', { counter: 1 })] },
    'SM.ROVONLYINPS': { uavs: [writable(kinds.raw, 'null', { ordered: 1 })] },
    'SM.INVALIDTEXTUREKINDONUAV': { uavs: [writable(kinds.cube, tuple(0, 9))] },
    'SM.INVALIDSAMPLERFEEDBACKTYPE': { uavs: [writable(feedback, tuple(2, 2))] },
    'SM.INVALIDRESOURCEKIND': { srvs: [srv(sampler)] },
    'SM.INVALIDRESOURCECOMPTYPE': { srvs: [srv(kinds.t2D, tuple(0, 1))] },
    'SM.SAMPLECOUNTONLYON2DMS': { srvs: [srv(kinds.t2D, tuple(0, 9), 4)] },
    'SM.RESOURCERANGEOVERLAP': { srvs: [srv(kinds.t2D), { ...srv(kinds.t3D), register: 0 }] },
    'SM.CBUFFERSIZE': { cbuffers: [{ fields: 'i32 65540, null' }] },
    'SM.CBUFFERTEMPLATETYPEMUSTBESTRUCT': { globals: scalar.globals, cbuffers: scalar.list },
    'SM.CBUFFERARRAYOFFSETALIGNMENT': laidOut(0, 20),
    'SM.CBUFFERELEMENTOVERFLOW': laidOut(48, 16),
    'SM.CBUFFEROFFSETOVERLAP': laidOut(16, 16),
  },
};

const linked = (kind: number) => ({ ...srv(kind), symbol: '%Float* @r' });
const createForLibrary = `%r = load %Float, %Float* @r
  %h = ${op(Handle, 'createHandleForLib.Float', 160, '%Float %r')}`;
const ray = [undefs('i32', 5), undefs('float', 8), '%Float* undef'];

const library: Group = {
  valid: {
    profile: 'lib_6_3',
    properties: ints(8, 7),
    globals: '@r = external constant %Float',
    srvs: [linked(kinds.typed)],
    body: `${createForLibrary}\n${load()}`,
  },
  breaches: {
    'INSTR.RESOURCEMAPTOSINGLEENTRY': { srvs: [linked(kinds.typed), linked(kinds.t2D)] },
    'INSTR.RESOURCEUSER': { body: 'select i1 true, %Float* @r, %Float* @r' },
    'INSTR.RESOURCEKINDFORTRACERAY': {
      body: `${createForLibrary}\n${op('void', 'traceRay.Float', 157, h, ...ray)}`,
    },
  },
};

export const resourceGroups = { accesses, records, library };
