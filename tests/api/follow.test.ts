// Stories, source lines, operands by name, and the source before the first IR.

import { describe, expect, test } from 'vitest';
import type { Run } from '../../sdk/core/run.ts';
import {
  explainOperands,
  explainRun,
  explanationsAt,
  followResources,
  outline,
  preprocessedSource,
  resourceUses,
  sourceMap,
  syntaxTree,
  type Explanation,
} from '../../sdk/follow/index.ts';
import { examples, runExample, timeLimit } from './examples.ts';
import { compile, engine } from './support.ts';

const lineAt = (run: Run, step: number, line: number) => run.ir(step).split('\n')[line - 1]!;
const lastStep = (run: Run) => run.trace.steps.length - 1;

async function storyOf(run: Run, name: string) {
  const { entries } = (await followResources(run)).find((story) => story.name === name)!;
  return {
    entries,
    steps: entries.map(({ kind, step }) => `${kind} ${run.trace.steps[step]?.pass ?? 'input'}`),
  };
}

describe('stories', () => {
  test('follow a buffer from its declaration to dx.op', async () => {
    const run = await runExample('first-fit.hlsl');
    const { entries, steps } = await storyOf(run, 'Wind');
    expect(steps).toMatchInlineSnapshot(`
      [
        "declared clang-codegen",
        "accessed clang-codegen",
        "created always-inline",
        "accessed always-inline",
        "forwarded sroa",
        "accessed dxil-resource-access",
        "bound dxil-resource-implicit-binding",
        "recorded dxil-translate-metadata",
        "lowered dxil-op-lower",
      ]
    `);
    expect(entries[0]).toMatchObject({
      text: 'An array of 2 TypedBuffers (UAV), with no register yet.',
      source: [{ file: 'first-fit.hlsl', line: 8 }],
    });
    const bound = entries.find(({ kind }) => kind === 'bound')!;
    expect(bound.text).toBe('It gets u2–u3, the first free range that fits.');
    expect(bound.ir.map((line) => lineAt(run, bound.step, line))).toEqual([
      expect.stringContaining('(i32 0, i32 2, i32 2, i32 1, ptr'),
    ]);
    expect(bound.irBefore.map((line) => lineAt(run, bound.step - 1, line))).toEqual([
      expect.stringContaining('handlefromimplicitbinding'),
    ]);
  });

  test('follow a cbuffer through forwarding', async () => {
    expect((await storyOf(await runExample('cbuffer-rows.hlsl'), 'Lighting')).steps)
      .toMatchInlineSnapshot(`
      [
        "declared clang-codegen",
        "created clang-codegen",
        "accessed clang-codegen",
        "accessed dxil-cbuffer-access",
        "accessed dxil-resource-access",
        "forwarded dxil-forward-handle-accesses",
        "recorded dxil-translate-metadata",
        "lowered dxil-op-lower",
      ]
    `);
  });

  test('end where an unused resource is removed', async () => {
    expect((await storyOf(await runExample('unused-resource.hlsl'), 'Log')).steps)
      .toMatchInlineSnapshot(`
      [
        "declared clang-codegen",
        "accessed clang-codegen",
        "created always-inline",
        "accessed always-inline",
        "unused dxil-finalize-linkage",
        "removed dxil-remove-unused-resources",
      ]
    `);
  });

  test('keep two heap accesses of one name apart, and end where one is removed', async () => {
    const run = await compile(
      `float get(uint i) { Buffer<float> b = ResourceDescriptorHeap[i]; return b[0]; }
      [numthreads(1, 1, 1)] void main() {
        Buffer<float> spare = ResourceDescriptorHeap[7];
        RWBuffer<float> b = ResourceDescriptorHeap[0];
        b[0] = get(1) + get(2);
      }`,
      ['-T', 'cs_6_6'],
    );
    const ends = (await followResources(run)).map(({ entries }) => [
      entries[0].source[0].line,
      entries.at(-1).kind === 'removed' ? entries.at(-1).text : entries.at(-1).kind,
    ]);
    expect(ends).toEqual([
      [1, 'lowered'],
      [3, 'Nothing uses it, so it is removed.'],
      [4, 'lowered'],
    ]);
  });

  test('start at the input for IR, and point at its lines', async () => {
    const { entries, steps } = await storyOf(await runExample('forward-handles.ll'), 'Scores');
    expect(steps).toMatchInlineSnapshot(`
      [
        "declared input",
        "created input",
        "accessed input",
        "forwarded dxil-forward-handle-accesses",
        "recorded dxil-translate-metadata",
        "lowered dxil-op-lower",
      ]
    `);
    expect(
      entries.find(({ kind }) => kind === 'forwarded')!.source.map(({ line }) => line),
    ).toEqual([9, 13, 15]);
  });

  test('keep unnamed resources apart when they get their registers', async () => {
    const type = 'target("dx.TypedBuffer", i32, 1, 0, 1)';
    const use = (name: string, order: number, size: number) => `
      %${name} = call ${type} @llvm.dx.resource.handlefromimplicitbinding(i32 ${order}, i32 0, i32 ${size}, i32 0, ptr null)
      call void @llvm.dx.resource.store.typedbuffer(${type} %${name}, i32 0, i32 1)`;
    const run = await compile(`target triple = "dxil-pc-shadermodel6.6-library"
      define void @f() { ${use('a', 1, 1)} ${use('b', 0, 3)}
        ret void }`);
    expect(
      (await followResources(run)).map(({ name, entries }) => [
        name,
        entries[0]!.text,
        entries.at(-1)!.kind,
      ]),
    ).toEqual([
      [
        'the unnamed UAV at u0',
        'An array of 3 TypedBuffers (UAV), with no register yet.',
        'lowered',
      ],
      ['the unnamed UAV at u3', 'A TypedBuffer (UAV), with no register yet.', 'lowered'],
    ]);
  });
});

const withInclude = {
  timeLimit,
  files: [
    {
      name: 'main.hlsl',
      content:
        '#include "scale.h"\nRWBuffer<float> Out; // é\n[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {\n  float v = scale(Out[i]);\n  Out[i] = sin(v) - -NEGATIVE;\n}',
    },
    {
      name: 'scale.h',
      content: '#define NEGATIVE -1\nfloat scale(float x) {\n  return x * 3;\n}\n',
    },
  ],
};
const included = await engine.compile(withInclude);

test('a handle is traced through a ring of variables, from any of them', async () => {
  const handle = 'target("dx.TypedBuffer", float, 1, 0, 0)';
  const each = (line: (n: number) => string) => Array.from({ length: 40 }, (_, n) => line(n));
  const bind = (register: number, into: number) => `
    %h${register} = call ${handle} @llvm.dx.resource.handlefrombinding(i32 0, i32 ${register}, i32 1, i32 0, ptr null)
    store ${handle} %h${register}, ptr %v${into}`;
  const source = [
    'define void @f() {',
    ...each((n) => `%v${n} = alloca ${handle}`),
    `%apart = alloca ${handle}`,
    bind(1, 7) + bind(2, 33) + bind(3, 0).replace('%v0', '%apart'),
    ...each(
      (n) => `%c${n} = load ${handle}, ptr %v${n}\nstore ${handle} %c${n}, ptr %v${(n + 1) % 40}`,
    ),
    'ret void }',
  ];
  const run = await compile(source.join('\n'), ['--passes=verify'], 'a.ll');
  const loads = (await resourceUses(run, 0)).map(({ registers, uses }) => [
    registers,
    uses.filter(({ role }) => role === 'handle-load').length,
  ]);
  expect(Object.fromEntries(loads)).toEqual({ u1: 40, u2: 40, u3: 0 });
});

describe('source lines', () => {
  test('lead to the user’s own line, through inlining and includes', async () => {
    const step = lastStep(included);
    const links = await sourceMap(included, step);
    const placesOf = (text: string) =>
      links
        .filter(({ irLine }) => lineAt(included, step, irLine).includes(text))
        .map(({ file, line }) => `${file}:${line}`);
    expect(placesOf('@dx.op.bufferLoad')).toEqual(['main.hlsl:4']);
    expect(placesOf('fmul')).toEqual(['scale.h:3']);
    expect(placesOf('@dx.op.unary')).toEqual(['main.hlsl:5']);
    expect(placesOf('@dx.op.bufferStore')).toEqual(['main.hlsl:5']);
  });

  test('are there at every step, and change neither the IR nor the container', async () => {
    for (const [step, { changed }] of included.trace.steps.entries()) {
      if (!changed) continue;
      const product = (await sourceMap(included, step)).filter(({ irLine }) =>
        lineAt(included, step, irLine).includes('fmul'),
      );
      expect([...new Set(product.map(({ file, line }) => `${file}:${line}`))]).toEqual([
        'scale.h:3',
      ]);
    }
    const untouched = await engine.compile(withInclude);
    expect(included.trace.output).toBe(untouched.trace.output);
    expect(included.trace.output).not.toContain('!dbg');
    expect(included.container).toEqual(untouched.container);
  });

  test('survive a twin that differs, and IR that does not verify', async () => {
    const files = {
      'step.ll':
        'define i32 @f() {\n  %a = add i32 %b, 1\n  %b = mul i32 2, 3\n  %c = xor i32 2, 3\n  ret i32 %a\n}\n',
      'step.located.ll': `define i32 @f() {
          %x = sub i32 0, 0
          %a = add i32 %b, 1, !dbg !DILocation(line: 5, column: 2, scope: !0)
          %c = xor i32 2, 3, !dbg !DILocation(line: 7, column: 4, scope: !0)
          %b = or i32 2, 3, !dbg !DILocation(line: 8, scope: !0)
          ret i32 %a
        }
        !0 = distinct !DISubprogram(name: "f", type: !DISubroutineType(types: null), file: !DIFile(filename: "f.hlsl", directory: ""))`,
    };
    expect(await engine.call('source-map', {}, { files })).toEqual([
      { irLine: 2, file: 'f.hlsl', line: 5, column: 2 },
      { irLine: 4, file: 'f.hlsl', line: 7, column: 4 },
    ]);
  });

  test('an outline gives each definition', async () => {
    const step = lastStep(included);
    const { functions } = await outline(included, step);
    expect(
      functions.map(({ name, first, last }) => [
        name,
        lineAt(included, step, first).slice(0, 6),
        lineAt(included, step, last),
      ]),
    ).toEqual([['main', 'define', '}']]);
  });
});

const brief = ({ title, operands }: Explanation) =>
  `${title}: ${operands.map(({ name, meaning }) => (meaning ? `${name} (${meaning})` : name)).join(' ')}`;

describe('operands', () => {
  test('of lowered calls and metadata are named and decoded', async () => {
    const run = await runExample('texture-sample.hlsl');
    const { lines } = await explainOperands(run, lastStep(run));
    expect([...new Set(lines.map(brief))]).toMatchInlineSnapshot(`
      [
        "CreateHandleFromBinding: opcode bind (SRV t0, space 0) index nonUniformIndex (the same in every thread)",
        "AnnotateHandle: opcode handle props (Texture2D, SRV, 4 x f32)",
        "CreateHandleFromBinding: opcode bind (Sampler s0, space 0) index nonUniformIndex (the same in every thread)",
        "AnnotateHandle: opcode handle props (Sampler)",
        "CreateHandleFromBinding: opcode bind (UAV u0, space 0) index nonUniformIndex (the same in every thread)",
        "AnnotateHandle: opcode handle props (TypedBuffer, UAV, 4 x f32)",
        "FlattenedThreadIdInGroup: opcode",
        "SampleLevel: opcode texture sampler coord0 coord1 coord2 (not used) coord3 (not used) offset0 (not used) offset1 (not used) offset2 (not used) lod",
        "BufferStore: opcode handle index elementOffset (not used) value0 value1 value2 value3 mask (xyzw)",
        "Resources: SRVs UAVs CBuffers Samplers",
        "SRV list: record0",
        "SRV record: id symbol name space lowerBound rangeSize kind (Texture2D) sampleCount properties",
        "Resource properties: tag elementType (f32)",
        "UAV list: record0",
        "UAV record: id symbol name space lowerBound rangeSize kind (TypedBuffer) globallyCoherent hasCounter isROV (not rasterizer ordered) properties",
        "Sampler list: record0",
        "Sampler record: id symbol name space lowerBound rangeSize samplerType (default) properties",
        "Entry point: function name signatures resources properties",
        "Entry point properties: tag numThreads",
      ]
    `);
    const record = lines.find(({ title }) => title === 'SRV record')!;
    expect(lineAt(run, lastStep(run), record.line)).toContain(
      `!"Photo", i32 0, i32 0, i32 1, i32 2, i32 0, ${record.operands.at(-1)!.value}}`,
    );
  });

  test('of an intrinsic and of the type inside it are told apart by column', async () => {
    const run = await runExample('forward-handles.ll');
    const line =
      run
        .ir(0)
        .split('\n')
        .findIndex((text) => text.includes('%created =')) + 1;
    const lineText = lineAt(run, 0, line);
    const operands = await explainOperands(run, 0);
    const at = (text: string) =>
      explanationsAt(operands, { line, lineText, column: lineText.indexOf(text) + 1 }).map(brief);
    expect(at('target(')).toEqual([
      'dx.RawBuffer: element isWriteable (writable (UAV)) isROV (not rasterizer ordered)',
    ]);
    expect(at(' @llvm')).toEqual([
      'llvm.dx.resource.handlefrombinding: space lowerBound rangeSize index name (Scores)',
    ]);
  });

  test.each([
    [
      'atomicBinOp.i32',
      'i32 78, ptr null, i32 7, i32 0, i32 undef, i32 undef, i32 1',
      'AtomicBinOp: opcode handle atomicOp (unsigned maximum) coord0 coord1 (not used) coord2 (not used) value',
    ],
    [
      'storeOutput.f32',
      'i32 5, i32 0, i32 0, i8 2, float 1.0',
      'StoreOutput: opcode outputId rowIndex colIndex (z) value',
    ],
    [
      'waveActiveOp.i32',
      'i32 119, i32 1, i8 3, i8 1',
      'WaveActiveOp: opcode value waveOp (maximum) signedness (unsigned)',
    ],
    [
      'barrier',
      'i32 80, i32 9',
      'Barrier: opcode barrierMode (waits for the group, groupshared fence)',
    ],
    ['unary.f32', 'i32 13, float 1.0', 'Sin: opcode value'],
    [
      'annotateHandle',
      'i32 216, ptr null, {i32, i32} {i32 37388, i32 24}',
      'AnnotateHandle: opcode handle props (StructuredBuffer, UAV, has a counter, stride 24, aligned to 4)',
    ],
    [
      'createHandleFromBinding',
      'i32 217, {i32, i32, i32, i8} {i32 4, i32 -1, i32 2, i8 1}',
      'CreateHandleFromBinding: opcode bind (UAV u4 and up, space 2)',
    ],
  ])('of dx.op.%s', async (name, operands, expected) => {
    const text = `declare void @dx.op.${name}(...)\ndefine void @f() {\n call void (...) @dx.op.${name}(${operands})\n ret void\n}`;
    const { lines } = await engine.call('operands', {}, { files: { 'step.ll': text } });
    expect(lines.map(brief)).toEqual([expected]);
  });

  test('all have names in the examples', async () => {
    for (const file of ['particles.hlsl', 'wave-flags.hlsl', 'load-status.hlsl']) {
      const run = await runExample(file);
      for (const step of [0, run.indexOf('dxil-resource-access')!, lastStep(run)]) {
        const { lines, types } = await explainOperands(run, step);
        expect(lines).not.toEqual([]);
        expect([...lines, ...types].map(brief).filter((text) => /operand\d/.test(text))).toEqual(
          [],
        );
      }
    }
  });
});

describe('before the first IR', () => {
  test('the preprocessed source is the user’s own', async () => {
    expect(
      (await preprocessedSource(included)).map(({ file, line, text }) => `${file}:${line} ${text}`),
    ).toEqual([
      'scale.h:2 float scale(float x) {',
      'scale.h:3   return x * 3;',
      'scale.h:4 }',
      'main.hlsl:2 RWBuffer<float> Out;',
      'main.hlsl:3 [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {',
      'main.hlsl:4   float v = scale(Out[i]);',
      'main.hlsl:5   Out[i] = sin(v) - - -1;',
      'main.hlsl:6 }',
    ]);
  });

  test('so is the AST', async () => {
    const { nodes } = await syntaxTree(included);
    expect(nodes.filter(({ depth }) => depth === 0).map(({ detail }) => detail)).toEqual([
      'scale',
      'Out',
      'main',
    ]);
    expect(nodes.find(({ detail }) => detail === '*')).toEqual({
      depth: 3,
      kind: 'BinaryOperator',
      detail: '*',
      type: 'float',
      file: 'scale.h',
      line: 3,
    });
  });

  test('the methods that Clang makes include Load with a status', async () => {
    const { resourceTypes } = await syntaxTree(await runExample('load-status.hlsl'));
    expect(resourceTypes.map(({ name }) => name)).toEqual(['Buffer<float>', 'RWBuffer<float>']);
    const loads = resourceTypes[0]!.methods.filter(({ name }) => name === 'Load');
    expect(loads.map(({ signature, used }) => [signature, used])).toMatchInlineSnapshot(`
      [
        [
          "float Load(unsigned int Index) const",
          false,
        ],
        [
          "float Load(unsigned int Index, out unsigned int Status) const",
          true,
        ],
      ]
    `);
    expect(loads[1]!.body.map(({ detail }) => detail)).toContain(
      '__builtin_hlsl_resource_load_with_status',
    );
  });
});

describe('explainRun', () => {
  test.each(['first-fit.hlsl', 'cbuffer-rows.hlsl', 'globe.hlsl'])(
    'of %s needs the located texts of few steps, and gives the same with all',
    async (file) => {
      const { request } = await runExample(file);
      const again = () => engine.compile(request, { lines: false });
      const [quick, whole] = [await again(), await again()];
      await whole.located();
      const explained = await explainRun(quick);
      expect(explained.sourceMap).not.toHaveLength(0);
      expect(explained).toEqual(await explainRun(whole));
      expect(quick.isLocated).toBe(false);
      for (const step of quick.trace.steps
        .flatMap(({ changed }, at) => (changed ? [at] : []))
        .slice(0, 4))
        expect(await sourceMap(quick, step)).toEqual(await sourceMap(whole, step));
    },
  );

  test('gives what there is after a crash or an error', async () => {
    const crashed = await explainRun(await runExample('crash.hlsl'));
    expect(crashed.stories!.map(({ name }) => name)).toEqual(['Day', 'Night', 'Sky']);
    expect(crashed.sourceMap).not.toEqual([]);
    const broken = await explainRun(
      await compile('int a;\nvoid main() { oops; }', ['-T', 'cs_6_0']),
    );
    expect(broken).toMatchObject({
      stories: [],
      sourceMap: [],
      preprocessed: [{ text: 'int a;' }, { line: 2 }],
    });
    expect(broken.ast!.nodes[0]).toMatchObject({ kind: 'VarDecl', detail: 'a' });
    expect(await explainRun(await compile('define oops', [], 'a.ll'))).toMatchObject({
      preprocessed: null,
      ast: null,
    });
  });

  test('is the same for a file with CRLF and a byte-order mark', async () => {
    const { file, content, args } = examples[0]!;
    const saved = await compile('\uFEFF' + content.replaceAll('\n', '\r\n'), args, file);
    expect(await explainRun(saved)).toEqual(await explainRun(await runExample(file)));
  });
});
