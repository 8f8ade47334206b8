// Libraries and ray tracing, as the tables, the container and link-check show them. tests/lit has their IR.

import { describe, expect, test } from 'vitest';
import { execute, followResources, libraryOf, linkCheck } from '../../sdk/node.ts';
import { compile, engine } from './support.ts';

const pipeline = `RaytracingAccelerationStructure Scene : register(t0);
RWTexture2D<float> Image : register(u0);
cbuffer Material : register(b0, space1) { float Shine; };
struct Load { float Light; uint Depth; }; cbuffer Idle { float Never; };
GlobalRootSignature Root = {"SRV(t0), " "DescriptorTable(UAV(u0))"};
LocalRootSignature Local = {"CBV(b0, space = 1)"};
SubobjectToExportsAssociation Tie = {"Local", "Solid;Sky"};
TriangleHitGroup Solid = {"", "Shade"};
RaytracingShaderConfig Sizes = {2 * sizeof(float), 8};
RaytracingPipelineConfig1 Deep = {3, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES};
[shader("raygeneration")] void Launch() {
  Load load = {0, 0};
  TraceRay(Scene, 0, 1, 0, 1, 0, (RayDesc)1, load);
  Image[DispatchRaysIndex().xy] = load.Light;
}
[shader("closesthit")] void Shade(inout Load load, BuiltInTriangleIntersectionAttributes hit) {
  load.Light = Shine * (float)GeometryIndex();
}
[shader("miss")] void Sky(inout Load load) { load.Light = 1; }
`;
const run = await compile(pipeline);

describe('a library of ray stages', () => {
  test('needs no options, and is valid', () => {
    expect(run.trace).toMatchObject({
      status: 'ok',
      options: { profile: 'lib_6_6' },
      validation: { valid: true },
      diagnostics: [],
    });
    expect(run.trace.unused).toMatchObject([{ name: 'Idle' }]);
    expect(run.trace.bindings.find(({ name }) => name === 'Scene')).toMatchObject({
      kind: 'RTAccelerationStructure',
      type: 'RaytracingAccelerationStructure',
      line: 1,
    });
  });

  test('has an RDAT part in place of those of a shader', async () => {
    const parts = run.trace.container!.parts;
    expect(parts.map(({ name }) => name).sort()).toEqual(['DXIL', 'HASH', 'RDAT', 'SFI0']);
    expect(parts.find(({ name }) => name === 'RDAT')!.details).toContain(
      'Shade: closesthit shader, model 6.5, 8 bytes of payload, 8 bytes of attributes; uses Material; needs Raytracing_Tier_1_1',
    );
    const opened = await compile(run.container!);
    expect(opened.trace.validation).toMatchObject({ valid: true });
    expect(await libraryOf(opened)).toMatchObject({
      functions: [
        { name: 'Launch', stage: 'raygeneration', resources: ['Scene', 'Image'] },
        { name: 'Shade', payloadBytes: 8, attributeBytes: 8 },
        { name: 'Sky', payloadBytes: 8, resources: [] },
      ],
      subobjects: [
        { name: 'Root', rootSignature: { parameters: [{ type: 'SRV' }, {}] } },
        { name: 'Local', rootSignature: { flags: ['LocalRootSignature'] } },
        { name: 'Tie', names: ['Local', 'Solid', 'Sky'] },
        { name: 'Solid', type: 'TriangleHitGroup', names: ['', 'Shade'] },
        { name: 'Sizes', numbers: [8, 8] },
        { name: 'Deep', numbers: [3, 0x100] },
      ],
    });
  });

  test('is invalid if that part does not fit its code', async () => {
    const bytes = Buffer.from(run.container!);
    bytes.write('Sly', bytes.indexOf('\0Sky\0Root') + 1);
    expect((await compile(bytes)).trace.validation!.errors).toMatchObject([
      { rule: 'CONTAINER.PARTMATCHES', message: expect.stringContaining("'Sky'") },
      { rule: 'CONTAINER.CONTENTINVALID' },
    ]);
  });

  test('gives its flag a cause, and its resources a story', async () => {
    expect(run.trace.flags!.set).toMatchObject([
      { name: 'Raytracing_Tier_1_1', causes: [{ line: 17 }] },
    ]);
    const { entries } = (await followResources(run)).find(({ name }) => name === 'Scene')!;
    expect(entries.at(-1)!.text).toContain('createHandleForLib');
    expect(entries.map(({ kind }) => kind)).not.toContain('removed');
  });

  test('has each handle changed by the step that does it, whatever else the stories tell', async () => {
    const source = `cbuffer Ray { float Reach; }; RWBuffer<float> Out;
      [shader("raygeneration")] void go() { Out[0] = Reach; }`;
    const library = await compile(source, ['-T', 'lib_6_6', '--repair']);
    const passes = (await followResources(library))
      .flatMap(({ entries }) => entries.filter(({ text }) => text.includes('createHandleForLib')))
      .map(({ step }) => library.trace.steps[step].pass);
    expect(passes).toEqual(['dxstep-library-handles', 'dxstep-library-handles']);
  });

  test.each([
    ['', '', []],
    ['"", "Shade"', '"", "Sky"', ['Solid', 'Material']],
    ['Solid;Sky', 'Solid;Night', ['Tie']],
    ['2 * sizeof', 'sizeof', ['Sizes', 'Sizes']],
    ['UAV(u0)', 'UAV(u1)', ['Image']],
    [' : register(u0)', '', ['Image']],
  ])('is link-checked, with %j as %j', async (from, to, names) => {
    const files = [{ name: 'rays.hlsl', content: pipeline.replace(from, to) }];
    const { ok, problems } = await linkCheck(engine, { files });
    expect([ok, problems.map(({ name }) => name)]).toEqual([names.length === 0, names]);
  });
});

test.each([
  ['[shader("miss")] void f(inout float x) {}', 'takes one inout struct'],
  ['struct P { int a; }; [shader("anyhit")] void f(P p, P q) {}', 'an inout struct, the payload'],
  [
    '[shader("raygeneration")] void f() { float x = 0; CallShader(0, x); }',
    "no matching function for call to 'CallShader'",
  ],
  ['TriangleHitGroup G = {"a"};', "the subobject 'G' needs a list of 2"],
  ['struct [raypayload] P { int a : read(hull); };', 'caller, closesthit, miss or anyhit'],
])('%s is an error', async (source, message) => {
  const { status, diagnostics } = (await compile(source, ['-T', 'lib_6_7'])).trace;
  expect(status).toBe('error');
  expect(diagnostics[0]).toMatchObject({ message: expect.stringContaining(message), line: 1 });
});

test('a ray query sets its flag in any stage', async () => {
  const { trace } = await compile(`RaytracingAccelerationStructure Scene;
    float main() : SV_Target {
      RayQuery<0> query;
      query.TraceRayInline(Scene, 0, 1, (RayDesc)1);
      return query.Proceed();
    }`);
  expect(trace).toMatchObject({
    validation: { valid: true },
    bindings: [{ name: 'Scene', kind: 'RTAccelerationStructure', register: 0 }],
    flags: { module: '0x2000000', set: [{ causes: [{ line: 3 }] }] },
  });
});

test("a library's compute shader runs, with its register left open", async () => {
  const library = await compile(
    `RWStructuredBuffer<uint> Out;
    [shader("compute")] [numthreads(2, 1, 1)] void fill(uint i : SV_GroupIndex) { Out[i] = i + 5; }`,
    ['-T', 'lib_6_6', '--repair'],
  );
  expect(library.trace).toMatchObject({
    validation: { valid: true },
    bindings: [{ name: 'Out', register: null }],
  });
  const { status, buffers } = await execute(library, library.trace.steps.length - 1);
  expect([status, buffers[0]!.values.slice(0, 2).map(Number)]).toEqual(['ok', [5, 6]]);
});

test("each of a library's entry points keeps its root signature", async () => {
  const { trace } = await compile(
    `RWStructuredBuffer<uint> Out : register(u1);
    [RootSignature("UAV(u1)")] [shader("compute")] [numthreads(1, 1, 1)] void a() { Out[0] = 1; }
    [RootSignature("CBV(b0)")] [shader("compute")] [numthreads(1, 1, 1)] void b() {}`,
  );
  expect(trace).toMatchObject({
    validation: { valid: true },
    rootSignatures: [
      { entry: 'a', parameters: [{ type: 'UAV' }] },
      { entry: 'b', parameters: [{ type: 'CBV' }] },
    ],
  });
});

test('an export takes an array, on which stock LLVM crashes, and returns a constant vector', async () => {
  const library = await compile(
    'export int g(int a[2]) { return a[1]; } export float2 f() { return 2; }',
    ['-T', 'lib_6_6'],
  );
  expect(library.trace).toMatchObject({
    stock: { status: 'crash', failure: { pass: 'dxil-embed' } },
    validation: { valid: true },
  });
  expect((await compile(library.container!)).ir(0)).toContain('float 2.000000e+00, i32 1');
});

test("Vulkan's built-in inputs are zero, as in DXC", async () => {
  const { trace } = await compile(`[[vk::ext_builtin_input(5335)]] static const float3 Corners[3];
    struct P { float3 v; }; [shader("miss")] void sky(inout P p) { p.v = Corners[1]; }`);
  expect(trace).toMatchObject({ status: 'ok', validation: { valid: true } });
});

describe.each([
  [
    'work graphs',
    '[Shader("node")] [NodeLaunch("thread")] void other(ThreadNodeInputRecord<Work> input) {}',
  ],
  ['features of shader model 6.9', '[shader("raygeneration")] void other() { dx::HitObject hit; }'],
])('%s', (feature, entry) => {
  const source = `struct Work { uint grid : SV_DispatchGrid; };\n${entry}\n`;
  const unsupported = { message: expect.stringContaining(feature), unsupported: true, line: 2 };

  test('are reported by name', async () => {
    expect((await compile(source)).trace).toMatchObject({
      status: 'error',
      diagnostics: [unsupported],
    });
  });

  test('are left out of a library that has other entry points', async () => {
    const mixed = await compile(`${source}[shader("miss")] void sky(inout Work work) {}`);
    expect(mixed.trace.diagnostics).toMatchObject([{ ...unsupported, severity: 'warning' }]);
    expect((await libraryOf(mixed))!.functions).toMatchObject([{ name: 'sky' }]);
  });
});
