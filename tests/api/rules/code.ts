// Breaches of the rules on instructions, types, flow, declarations and metadata.

import { type Group, op, tuple } from './module.ts';

const threads = `i32 4, ${tuple(1, 1, 1)}`;
const compute = { profile: 'cs_6_6', properties: threads };

const body = (...lines: string[]) => ({ body: lines.join('\n') });
const shared = (type: string) => `@g = addrspace(3) global ${type} undef`;
const infinite = (opcode: number) =>
  body(op('float', 'unary.f32', opcode, 'float 0x7FF0000000000000'));
const barrier = (mode: number) => body(op('void', 'barrier', 80, `i32 ${mode}`));
const barrierByType = (types: string) => ({
  profile: 'cs_6_8',
  body: `%n = add i32 1, 0\n${op('void', 'barrierByMemoryType', 244, `i32 ${types}`, 'i32 4')}`,
});
const hinted = (hints: string) =>
  body(`br label %next, !dx.controlflow.hints !{null, !"dx.controlflow.hints", ${hints}}`, 'next:');
const cast = (from: string, to: string) =>
  body(`%p = alloca ${from}`, `%q = bitcast ${from}* %p to ${to}*`, `load ${to}, ${to}* %q`);
const waves = (profile: string, tags: string) => ({ profile, properties: `${threads}, ${tags}` });
const waveRange = (...sizes: number[]) => waves('cs_6_8', `i32 23, ${tuple(...sizes)}`);

const instructions: Group = {
  valid: {
    ...compute,
    globals: shared('[4 x i32]'),
    ...body(
      `%i = ${op('i32', 'threadId.i32', 93, 'i32 0')}`,
      '%p = getelementptr [4 x i32], [4 x i32] addrspace(3)* @g, i32 0, i32 %i',
      'atomicrmw add i32 addrspace(3)* %p, i32 1 seq_cst',
      op('void', 'barrier', 80, 'i32 9'),
    ),
  },
  breaches: {
    'INSTR.ALLOWED': body('insertvalue %Float zeroinitializer, float 1.0, 0'),
    'INSTR.ATOMICCONST': {
      globals: '@g = internal constant i32 0',
      body: 'atomicrmw add i32* @g, i32 1 seq_cst',
    },
    'INSTR.ATOMICOPNONGROUPSHAREDORRECORD': body(
      '%p = alloca i32',
      'atomicrmw add i32* %p, i32 1 seq_cst',
    ),
    'INSTR.EXTRACTVALUE': body('extractvalue %Float zeroinitializer, 0'),
    'INSTR.FAILTORESLOVETGSMPOINTER': body(
      'select i1 true, [4 x i32] addrspace(3)* @g, [4 x i32] addrspace(3)* @g',
    ),
    'INSTR.INBOUNDSACCESS': body(
      'getelementptr [4 x i32], [4 x i32] addrspace(3)* @g, i32 0, i32 4',
    ),
    'INSTR.MINPRECISIONNOTPRECISE': {
      flags: 0x20,
      body: `fadd half 1.0, 1.0, !dx.precise ${tuple(1)}`,
    },
    'INSTR.MINPRECISONBITCAST': body('bitcast half 1.0 to i16'),
    'INSTR.NOGENERICPTRADDRSPACECAST': body(
      'addrspacecast [4 x i32] addrspace(3)* @g to [4 x i32]*',
    ),
    'INSTR.NOIDIVBYZERO': body('sdiv i32 1, 0'),
    'INSTR.NOUDIVBYZERO': body('udiv i32 1, 0'),
    'INSTR.NOREADINGUNINITIALIZED': body('add i32 1, undef'),
    'INSTR.PTRBITCAST': cast('float', 'double'),
    'INSTR.STRUCTBITCAST': cast('%Float', 'float'),
    'INSTR.DXILSTRUCTUSER': body('alloca %dx.types.Dimensions'),

    'INSTR.OPCONST': body('%n = add i32 80, 0', 'call void @dx.op.barrier(i32 %n, i32 9)'),
    'INSTR.OPCODERESERVED': body(op('void', 'reserved', 230)),
    'INSTR.ILLEGALDXILOPCODE': body(op('void', 'barrier', 5000, 'i32 9')),
    'INSTR.EXPDXILOPCODEREQUIRESEXPSM': body(op('void', 'nop', -0x80000000)),
    'INSTR.ILLEGALDXILOPFUNCTION': body(op('float', 'binary.f32', 13, 'float 1.0')),
    'INSTR.OLOAD': body(op('double', 'unary.f64', 13, 'double 1.0')),
    'INSTR.CALLOLOAD': body(op('float', 'unary.f32', 13, 'float 1.0', 'float 1.0')),
    'INSTR.NOINDEFINITEACOS': infinite(15),
    'INSTR.NOINDEFINITEASIN': infinite(16),
    'INSTR.NOINDEFINITELOG': infinite(23),
    'INSTR.NOINDEFINITEDSXY': infinite(83),
    'SM.ISSPECIALFLOAT': body(op('i1', 'isSpecialFloat.f16', 8, 'half 1.0')),
    'SM.OPCODE': body(op('void', 'discard', 82, 'i1 true')),
    'DECL.ALLOCATERAYQUERYFLAGSARECONST': body(
      '%n = add i32 1, 0',
      op('i32', 'allocateRayQuery', 178, 'i32 %n'),
    ),
    'INSTR.BARRIERMODENOMEMORY': barrier(1),
    'INSTR.BARRIERMODEUSELESSUGROUP': barrier(6),
    'INSTR.BARRIERMODEFORNONCS': { profile: 'vs_6_6', properties: '' },
    'INSTR.BARRIERFLAGINVALID': barrierByType('16'),
    'INSTR.BARRIERNONCONSTANTFLAGARGUMENT': barrierByType('%n'),
    'INSTR.BARRIERREQUIRESNODE': barrierByType('4'),

    'TYPES.DEFINED': body('alloca fp128'),
    'TYPES.I8': body('trunc i32 1 to i8'),
    'TYPES.INTWIDTH': body('trunc i32 1 to i3'),
    'TYPES.NOMULTIDIM': body('alloca [2 x [2 x float]]'),
    'TYPES.NOPTRTOPTR': body('alloca { float* }'),
    'TYPES.NOVECTOR': body('alloca <4 x float>'),

    'FLOW.DEADLOOP': { body: 'br label %loop\nloop:', end: 'br label %loop' },
    'FLOW.NORECURSION': body('call void @main()'),
    'FLOW.FUNCTIONCALL': { head: 'void @main(i32 %n)' },
    'FLOW.REDUCIBLE': body(
      'br i1 true, label %a, label %b',
      'a: br label %b',
      'b: br i1 true, label %a, label %out',
      'out:',
    ),

    'SM.TGSMUNSUPPORTED': { profile: 'ps_6_6', properties: '' },
    'SM.MAXTGSMSIZEONENTRY': {
      globals: shared('[8193 x i32]'),
      body: 'getelementptr [8193 x i32], [8193 x i32] addrspace(3)* @g, i32 0, i32 1',
    },
  },
};

const declarations: Group = {
  valid: compute,
  breaches: {
    'DECL.DXILFNEXTERN': { globals: 'declare void @f()', body: 'call void @f()' },
    'DECL.DXILNSRESERVED': { globals: '%dx.own = type { i32 }', body: 'alloca %dx.own' },
    'DECL.FNATTRIBUTE': { head: 'void @main() "hlsl.shader"="compute"' },
    'DECL.FNFLATTENPARAM': { globals: 'define void @f(%Float %s) { ret void }' },
    'DECL.FNISCALLED': {
      globals: 'declare void @dx.op.f(i32)\n@g = global void (i32)* @dx.op.f',
    },
    'DECL.NOTUSEDEXTERNAL': { globals: '@g = external global i32', body: 'load i32, i32* @g' },
    'DECL.RESOURCEINFNSIG': { globals: 'define void @f(%dx.types.Handle %h) { ret void }' },
    'DECL.SHADERRETURNVOID': { head: 'i32 @main()', end: 'ret i32 0' },
    'DECL.USEDEXTERNALFUNCTION': { globals: 'declare void @dx.op.barrier(i32, i32)' },
    'DECL.USEDINTERNAL': { globals: '@g = internal global i32 0' },
  },
};

const metadata: Group = {
  valid: { ...waveRange(4, 32, 16), ...hinted('i32 1') },
  breaches: {
    'META.BRANCHFLATTEN': hinted('i32 1, i32 2'),
    'META.FORCECASEONSWITCH': hinted('i32 5'),
    'META.INVALIDCONTROLFLOWHINT': hinted('i32 9'),
    'META.CONTROLFLOWHINTNOTONCONTROLFLOW': body('add i32 1, 1, !dx.controlflow.hints !{}'),
    'META.USED': body('add i32 1, 1, !own !{}'),
    'META.VALUERANGE': { flags: 0x20, body: `add i32 1, 1, !dx.precise ${tuple(2)}` },
    'META.COMPUTEWITHNODE': { properties: `${threads}, i32 13, i32 1` },
    'META.ENTRYFUNCTION': { body: null },
    'META.FLAGSUSAGE': body('fadd double 1.0, 1.0'),
    'META.KNOWN': { named: { 'hlsl.cbs': '!{}' } },
    'META.NOENTRYPROPSFORENTRY': {
      named: { 'dx.entryPoints': '!{null, !"main", null, null, null}' },
    },
    'META.REQUIRED': { named: { 'dx.version': null } },
    'META.TARGET': { triple: 'wasm32-unknown-unknown' },
    'META.VERSIONSUPPORTED': { named: { 'dx.valver': tuple(0, 0) } },
    'META.WELLFORMED': { named: { 'dx.valver': tuple(1) } },
    'SM.DXILVERSION': { named: { 'dx.version': tuple(1, 0) } },
    'SM.NAME': { profile: 'ms_6_4' },

    'SM.MAXTHEADGROUP': { properties: `i32 4, ${tuple(64, 32, 1)}` },
    'SM.THREADGROUPCHANNELRANGE': { properties: `i32 4, ${tuple(1, 1, 65)}` },
    'SM.WAVESIZEALLZEROWHENUNDEFINED': waveRange(0, 32, 0),
    'SM.WAVESIZEMAXANDPREFERREDZEROWHENNORANGE': waveRange(4, 0, 4),
    'SM.WAVESIZEMAXGREATERTHANMIN': waveRange(32, 4, 0),
    'SM.WAVESIZEPREFERREDINRANGE': waveRange(4, 8, 16),
    'SM.WAVESIZEVALUE': waveRange(5, 0, 0),
    'SM.WAVESIZERANGEEXPECTSTHREEPARAMS': waveRange(4, 8),
    'SM.WAVESIZERANGENEEDSSM68PLUS': { profile: 'cs_6_7' },
    'SM.WAVESIZEONCOMPUTEORNODE': { profile: 'ps_6_8', properties: `i32 23, ${tuple(4, 0, 0)}` },
    'SM.WAVESIZEEXPECTSONEPARAM': waves('cs_6_6', `i32 11, ${tuple(4, 8)}`),
    'SM.WAVESIZENEEDSCONSTANTOPERANDS': waves('cs_6_6', 'i32 11, !{!"four"}'),
    'SM.WAVESIZENEEDSSM66OR67': waves('cs_6_8', `i32 11, ${tuple(4)}`),
    'SM.WAVESIZETAGDUPLICATE': waves('cs_6_6', `i32 11, ${tuple(4)}, i32 11, ${tuple(8)}`),
  },
};

export const codeGroups = { instructions, declarations, metadata };
