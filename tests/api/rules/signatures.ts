// Breaches of the rules on the signatures of vertex and pixel shaders.

import { type Element, type Group, ints, op, tuple } from './module.ts';

const [uint16, uint, double] = [3, 5, 10];
const [constant, linear, noPerspective] = [1, 2, 4];

const plain = (more: Partial<Element> = {}): Element => ({ name: 'A', mode: linear, ...more });
const system =
  (name: string, kind: number, usual: Partial<Element>) =>
  (more: Partial<Element> = {}): Element => ({ name: `SV_${name}`, kind, ...usual, ...more });
const position = system('Position', 3, { mode: noPerspective });
const layer = system('RenderTargetArrayIndex', 4, { type: uint, columns: 1, mode: constant });
const clip = (index: number, more: Partial<Element> = {}) =>
  system('ClipDistance', 6, { mode: linear, indices: [index], row: index })(more);
const target = system('Target', 16, {});
const depth = system('Depth', 17, { columns: 1, row: -1 });
const nearerDepth = system('DepthLessEqual', 18, { columns: 1, row: -1 });
const weights = system('Barycentrics', 28, { columns: 3, row: -1, mode: linear });
const inputs = (...elements: Element[]) => ({ inputs: elements });
const outputs = (...elements: Element[]) => ({ outputs: elements });
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

const place = (id: number, row = 0, column = 0) => `${ints(id, row)}, i8 ${column}`;
const loadInput = (at: string, vertex = 'undef') =>
  op('float', 'loadInput.f32', 4, at, `i32 ${vertex}`);
const evaluate = op('float', 'evalCentroid.f32', 89, place(0));
const storeColumns = (count: number) =>
  upTo(count)
    .map((column) => op('void', 'storeOutput.f32', 5, place(0, 0, column), 'float 0.0'))
    .join('\n');

const pixel: Group = {
  valid: {
    profile: 'ps_6_1',
    inputs: [plain(), position({ row: 1 })],
    outputs: [target()],
    body: [loadInput(place(1)), evaluate].join('\n'),
  },
  breaches: {
    'INSTR.OPERANDRANGE': { body: loadInput(place(0, 1)) },
    'INSTR.EVALINTERPOLATIONMODE': inputs(plain({ mode: constant })),
    'INSTR.CANNOTPULLPOSITION': inputs(position()),
    'INSTR.ATTRIBUTEATVERTEXNOINTERPOLATION': {
      body: op('float', 'attributeAtVertex.f32', 137, place(0), 'i8 0'),
    },
    'INSTR.SIGNATUREOPERATIONNOTINENTRY': {
      globals: `define void @f() {\n${loadInput(place(0))}\nret void }`,
    },
    'SM.OPERAND': { body: loadInput(place(0), '0') },
    'SM.PSCOVERAGEANDINNERCOVERAGE': {
      body: `${op('i32', 'coverage.i32', 91)}\n${op('i32', 'innerCoverage.i32', 92)}`,
    },
    'SM.VIEWIDNEEDSSLOT': {
      ...inputs(plain({ indices: upTo(32) })),
      body: op('i32', 'viewID.i32', 138),
    },
    'SM.INCOMPATIBLESHADERMODEL': { profile: 'ps_6_0', ...inputs(weights()) },

    'META.BARYCENTRICSFLOAT3': inputs(weights({ columns: 2 })),
    'META.BARYCENTRICSINTERPOLATION': inputs(weights({ mode: constant })),
    'META.BARYCENTRICSTWOPERSPECTIVES': inputs(weights(), weights({ indices: [1] })),
    'META.CLIPCULLMAXROWS': inputs(...upTo(3).map((index) => clip(index, { columns: 1 }))),
    'META.CLIPCULLMAXCOMPONENTS': inputs(...upTo(3).map((index) => clip(index))),
    'META.DUPLICATESYSVALUE': inputs(position(), position({ indices: [1], row: 1 })),
    'META.INTEGERINTERPMODE': inputs(plain({ type: uint })),
    'META.INTERPMODEVALID': inputs(plain({ mode: 9 })),
    'META.NOSEMANTICOVERLAP': inputs(plain(), plain({ name: 'a', row: 1 })),
    'META.SEMAKINDMATCHESNAME': inputs(position({ name: 'SV_Depth' })),
    'META.SEMAKINDVALID': inputs(plain({ kind: 99 })),
    'META.SEMANTICCOMPTYPE': outputs(target({ type: double })),
    'META.SEMANTICINDEXMAX': outputs(target({ indices: [8], row: 8 })),
    'META.SEMANTICLEN': inputs(plain({ name: 'A'.repeat(65) })),
    'META.SEMANTICSHOULDBEALLOCATED': inputs(plain({ row: -1 })),
    'META.SEMANTICSHOULDNOTBEALLOCATED': outputs(depth({ row: 0 })),
    'META.SIGNATURECOMPTYPE': inputs(plain({ type: 0 })),
    'META.SYSTEMVALUEROWS': inputs(position({ indices: [0, 1] })),

    'META.SIGNATUREOUTOFRANGE': inputs(plain({ row: 32 })),
    'META.SIGNATUREOVERLAP': inputs(plain(), plain({ name: 'B' })),
    'META.INTERPMODEINONEROW': inputs(
      plain({ columns: 1 }),
      plain({ name: 'B', columns: 1, column: 1, mode: constant }),
    ),
    'META.SIGNATUREDATAWIDTH': {
      profile: 'ps_6_2',
      flags: 0x800000,
      ...inputs(
        plain({ columns: 1, mode: constant }),
        plain({ name: 'B', columns: 1, column: 1, mode: constant, type: uint16 }),
      ),
    },
    'META.SIGNATUREILLEGALCOMPONENTORDER': inputs(
      layer(),
      plain({ columns: 1, column: 1, mode: constant }),
    ),
    'META.SIGNATUREINDEXCONFLICT': inputs(
      plain({ columns: 1, indices: [0, 1], mode: constant }),
      layer({ column: 1 }),
    ),

    'SM.NOINTERPMODE': outputs(target({ mode: linear })),
    'SM.NOPSOUTPUTIDX': outputs(target({ indices: [0, 1] })),
    'SM.PSCONSISTENTINTERP': outputs(nearerDepth()),
    'SM.PSMULTIPLEDEPTHSEMANTIC': outputs(depth(), nearerDepth()),
    'SM.PSOUTPUTSEMANTIC': outputs(plain({ mode: 0 })),
    'SM.PSTARGETCOL0': outputs(target({ columns: 1, column: 1 })),
    'SM.PSTARGETINDEXMATCHESROW': outputs(target({ row: 1 })),
    'SM.UNDEFINEDOUTPUT': outputs(depth()),
  },
};

const vertex: Group = {
  valid: { profile: 'vs_6_0', outputs: [position()], body: storeColumns(4) },
  breaches: {
    'SM.COMPLETEPOSITION': { body: storeColumns(2) },
    'SM.SEMANTIC': inputs(target()),
    'SM.STREAMINDEXRANGE': outputs(position({ stream: 1 })),
    'SM.PATCHCONSTANTONLYFORHSDS': { constants: [plain({ mode: 0 })] },
    'SM.CSNOSIGNATURES': { profile: 'cs_6_0', properties: `i32 4, ${tuple(1, 1, 1)}` },
  },
};

export const signatureGroups = { pixel, vertex };
