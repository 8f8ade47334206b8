// Breaches of the rules of geometry, tessellation, mesh and ray tracing shaders, and of libraries.

import { type Element, type Group, ints, op, tuple } from './module.ts';

/** An array of float4s of the user's. */
const rows = (count: number, mode = 2): Element[] => [
  { name: 'A', mode, indices: Array.from({ length: count }, (_, index) => index) },
];

const emits = ({ from = 3, vertices = 3, topology = 5, instances = 1 } = {}) => ({
  properties: `i32 1, ${tuple(from, vertices, 1, topology, instances)}`,
});

const geometry: Group = {
  valid: {
    profile: 'gs_6_0',
    ...emits(),
    outputs: rows(1),
    body: op('void', 'emitStream', 97, 'i8 0'),
  },
  breaches: {
    'SM.GSINSTANCECOUNTRANGE': emits({ instances: 33 }),
    'SM.GSOUTPUTVERTEXCOUNTRANGE': emits({ vertices: 1025 }),
    'SM.GSTOTALOUTPUTVERTEXDATARANGE': emits({ vertices: 257 }),
    'SM.GSVALIDINPUTPRIMITIVE': emits({ from: 4 }),
    'SM.GSVALIDOUTPUTPRIMITIVETOPOLOGY': emits({ topology: 4 }),
    'SM.MULTISTREAMMUSTBEPOINT': { outputs: [{ name: 'A', mode: 2, stream: 1 }] },
  },
};

const [isoline, tri, quad] = [1, 2, 3];
const factor = { columns: 1, column: 3 };
const edges: Element = { name: 'SV_TessFactor', kind: 25, indices: [0, 1, 2], ...factor };
const inside: Element = { name: 'SV_InsideTessFactor', kind: 26, row: 3, ...factor };
const storeFactor = (id: number) =>
  op('void', 'storePatchConstant.f32', 106, ints(id, 0), 'i8 0', 'float 1.0');

function tessellates({
  from = 3,
  to = 3,
  domain = tri,
  spacing = 1,
  topology = 3,
  most = 64,
} = {}) {
  const numbers = ints(from, to, domain, spacing, topology);
  return { properties: `i32 3, !{void ()* @patch, ${numbers}, float ${most}.0}` };
}

const hull: Group = {
  valid: {
    profile: 'hs_6_0',
    ...tessellates(),
    inputs: rows(1),
    constants: [edges, inside],
    globals: `define void @patch() {\n${storeFactor(0)}\n${storeFactor(1)}\nret void }`,
  },
  breaches: {
    'META.MAXTESSFACTOR': tessellates({ most: 65 }),
    'META.TESSELLATOROUTPUTPRIMITIVE': tessellates({ topology: 0 }),
    'META.TESSELLATORPARTITION': tessellates({ spacing: 0 }),
    'SM.VALIDDOMAIN': tessellates({ domain: 0 }),
    'SM.HSINPUTCONTROLPOINTCOUNTRANGE': tessellates({ from: 33 }),
    'SM.ZEROHSINPUTCONTROLPOINTWITHINPUT': tessellates({ from: 0 }),
    'SM.OUTPUTCONTROLPOINTCOUNTRANGE': tessellates({ to: 0 }),
    'SM.ISOLINEOUTPUTPRIMITIVEMISMATCH': tessellates({ domain: isoline }),
    'SM.TRIOUTPUTPRIMITIVEMISMATCH': tessellates({ topology: 2 }),
    'SM.TESSFACTORFORDOMAIN': { constants: [edges] },
    'SM.TESSFACTORSIZEMATCHDOMAIN': { constants: [{ ...edges, indices: [0, 1] }, inside] },
    'SM.INSIDETESSFACTORSIZEMATCHDOMAIN': { constants: [edges, { ...inside, indices: [0, 1] }] },
    'SM.HULLPASSTHRUCONTROLPOINTCOUNTMATCH': { ...tessellates({ to: 4 }), body: null },
    'SM.OUTPUTCONTROLPOINTSTOTALSCALARS': {
      ...tessellates({ from: 32, to: 32 }),
      outputs: rows(32),
      body: null,
    },
  },
};

const domain: Group = {
  valid: {
    profile: 'ds_6_0',
    properties: `i32 2, ${tuple(tri, 3)}`,
    body: op('float', 'domainLocation.f32', 105, 'i8 2'),
  },
  breaches: {
    'SM.DOMAINLOCATIONIDXOOB': { properties: `i32 2, ${tuple(quad, 4)}` },
    'SM.DSINPUTCONTROLPOINTCOUNTRANGE': { properties: `i32 2, ${tuple(tri, 33)}` },
  },
};

const meshes = ({ vertices = 3, primitives = 1, payload = 4 } = {}) => ({
  properties: `i32 9, !{${tuple(1, 1, 1)}, ${ints(vertices, primitives, 2, payload)}}`,
});
const setCounts = op('void', 'setMeshOutputCounts', 168, ints(3, 1));
const emitIndices = op('void', 'emitIndices', 169, ints(0, 0, 1, 2));
const fetchPayload = op('%Float*', 'getMeshPayload.Float', 170);
const sometimes = (call: string) =>
  `br i1 true, label %then, label %after\nthen:\n${call}\nbr label %after\nafter:`;

const mesh: Group = {
  valid: {
    profile: 'ms_6_5',
    ...meshes(),
    outputs: rows(1),
    constants: rows(1, 1),
    body: `%p = ${fetchPayload}
      getelementptr %Float, %Float* %p, i32 0, i32 0
      ${setCounts}
      ${emitIndices}`,
  },
  breaches: {
    'INSTR.MISSINGSETMESHOUTPUTCOUNTS': { body: emitIndices },
    'INSTR.MULTIPLESETMESHOUTPUTCOUNTS': { body: `${setCounts}\n${setCounts}` },
    'INSTR.NONDOMINATINGSETMESHOUTPUTCOUNTS': { body: `${sometimes(setCounts)}\n${emitIndices}` },
    'INSTR.MULTIPLEGETMESHPAYLOAD': { body: `${fetchPayload}\n${fetchPayload}` },
    'SM.CONSTANTINTERPMODE': { constants: rows(1) },
    'SM.MESHSHADERMAXVERTEXCOUNT': meshes({ vertices: 257 }),
    'SM.MESHSHADERMAXPRIMITIVECOUNT': meshes({ primitives: 257 }),
    'SM.MESHSHADERPAYLOADSIZE': meshes({ payload: 16388 }),
    'SM.MESHSHADERPAYLOADSIZEDECLARED': meshes({ payload: 0 }),
    'SM.MESHSHADEROUTPUTSIZE': { ...meshes({ vertices: 256 }), outputs: rows(8) },
    'SM.MESHSHADERINOUTSIZE': { ...meshes({ vertices: 64, payload: 16384 }), outputs: rows(31) },
    'SM.MESHVSIGROWCOUNT': { outputs: rows(33) },
    'SM.MESHPSIGROWCOUNT': { constants: rows(33, 1) },
    'SM.MESHTOTALSIGROWCOUNT': { outputs: rows(32) },
  },
};

const amplifies = (payload: number) => ({
  properties: `i32 10, !{${tuple(1, 1, 1)}, i32 ${payload}}`,
});
const dispatch = op('void', 'dispatchMesh.Float', 173, ints(1, 1, 1), '%Float* %p');

const amplification: Group = {
  valid: { profile: 'as_6_5', ...amplifies(4), body: `%p = alloca %Float\n${dispatch}` },
  breaches: {
    'INSTR.NOTONCEDISPATCHMESH': { body: '' },
    'INSTR.NONDOMINATINGDISPATCHMESH': { body: `%p = alloca %Float\n${sometimes(dispatch)}` },
    'SM.AMPLIFICATIONSHADERPAYLOADSIZE': amplifies(16388),
    'SM.AMPLIFICATIONSHADERPAYLOADSIZEDECLARED': amplifies(0),
  },
};

const [closestHit, callable] = [10, 12];
const traces = (stage: number, payload = 4) => ({ properties: ints(8, stage, 6, payload, 7, 4) });

const rays: Group = {
  valid: {
    profile: 'lib_6_3',
    ...traces(closestHit),
    head: 'void @main(%Float* %p, %Float* %a)',
    body: 'getelementptr %Float, %Float* %p, i32 0, i32 0',
  },
  breaches: {
    'DECL.SHADERMISSINGARG': { head: 'void @main(%Float* %p)' },
    'DECL.EXTRAARGS': { head: 'void @main(%Float* %p, %Float* %a, %Float* %b)' },
    'DECL.PAYLOADSTRUCT': { head: 'void @main(float %f, %Float* %p)' },
    'DECL.ATTRSTRUCT': { head: 'void @main(%Float* %p, float %f)' },
    'DECL.PARAMSTRUCT': { ...traces(callable), head: 'void @main(float %f)', body: '' },
    'SM.RAYSHADERPAYLOADSIZE': traces(closestHit, 2),
    'SM.RAYSHADERSIGNATURES': { inputs: rows(1) },
  },
};

const computes = (x: number) => ({ properties: `${ints(8, 5, 4)}, ${tuple(x, 1, 1)}` });
const vertexStage = { properties: ints(8, 1) };
const callee = (call: string) => ({ globals: `define void @f() {\n${call}\nret void }` });

const calls: Group = {
  valid: {
    profile: 'lib_6_6',
    ...computes(4),
    ...callee(op('float', 'unary.f32', 83, 'float 1.0')),
    body: 'call void @f()',
  },
  breaches: {
    'SM.INCOMPATIBLESTAGE': vertexStage,
    'SM.INCOMPATIBLECALLINENTRY': vertexStage,
    'SM.INCOMPATIBLEDERIVINCOMPUTESHADERMODEL': { profile: 'lib_6_5' },
    'SM.INCOMPATIBLETHREADGROUPDIM': computes(6),
    'SM.INCOMPATIBLEREQUIRESGROUP': {
      ...vertexStage,
      ...callee(op('void', 'barrier', 80, 'i32 9')),
    },
  },
};

export const stageGroups = { geometry, hull, domain, mesh, amplification, rays, calls };
