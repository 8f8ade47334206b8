// Older IR becomes current IR, and current IR stays as it is.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { anyProgram, spell } from './older-cbuffers.ts';
import { compile, engine, llvmTests } from './support.ts';

const buffer = 'target("dx.TypedBuffer", float, 1, 0, 0)';
const layout21 =
  'target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64"';

/** The body starts on line 4. */
const shader = (body: string, head = '', tail = '') => `${head}
target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
${body}
  ret void
}
${tail}`;
const bind = (rest: string, name = 'resource.handlefrombinding', type = buffer) =>
  `%h = call ${type} @llvm.dx.${name}(i32 0, ${rest})\n`;
const current = bind('i32 0, i32 1, i32 0, ptr null');
const store = `call void @llvm.dx.resource.store.typedbuffer(${buffer} %h, i32 0, float 1.0)`;

async function load(text: string, args: string[] = []) {
  const run = await compile(text, ['--stock', '--passes=verify', ...args]);
  const [first] = run.trace.steps;
  return { ...run.trace, run, note: first?.pass === 'dxstep-upgrade' ? first.note : undefined };
}

describe('each spelling becomes what would be written today', () => {
  const index = '%i = call i32 @llvm.dx.thread.id(i32 0)\n';
  const loadNow = `%l = call {float, i1} @llvm.dx.resource.load.typedbuffer(${buffer} %h, i32 3)`;
  const valueNow = `${loadNow.replace('%l', '%1')}\n%v = extractvalue {float, i1} %1, 0`;
  const countNow = `%n = call i32 @llvm.dx.resource.updatecounter(${buffer} %h, i8 1)`;
  const implicit = 'resource.handlefromimplicitbinding';

  test.each([
    ['November 2024', bind('i32 0, i32 1, i32 0, i1 false', 'handle.fromBinding'), current],
    ['LLVM 20', bind('i32 0, i32 1, i32 0, i1 false'), current],
    ['LLVM 21', bind('i32 0, i32 1, i32 0, i1 false, ptr null'), current],
    [
      'LLVM 21',
      index + bind('i32 2, i32 -1, i32 %i, i1 true, ptr null'),
      `${index}%1 = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)\n${bind('i32 2, i32 0, i32 %1, ptr null')}`,
    ],
    [
      'LLVM 21',
      bind('i32 0, i32 -1, i32 0, i1 false, ptr null', implicit),
      bind('i32 0, i32 -1, i32 0, ptr null', implicit),
    ],
    ...[
      ['November 2024', `%v = call float @llvm.dx.typedBufferLoad(${buffer} %h, i32 3)`, valueNow],
      [
        'November 2024',
        loadNow.replace(/resource.*buffer\(/, 'typedBufferLoad.checkbit('),
        loadNow,
      ],
      [
        'December 2024',
        `%v = call float @llvm.dx.resource.load.typedbuffer(${buffer} %h, i32 3)`,
        valueNow,
      ],
      ['December 2024', loadNow.replace('.load.', '.loadchecked.'), loadNow],
      ['November 2024', store.replace('resource.store.typedbuffer', 'typedBufferStore'), store],
      [
        'November 2024',
        countNow.replace('resource.updatecounter', 'bufferUpdateCounter'),
        countNow,
      ],
      [
        'November 2024',
        `call void @llvm.dx.updateCounter(${buffer} %h, i8 1)`,
        countNow.replace('%n', '%1'),
      ],
      [
        'November 2024',
        `%p = call {ptr} @llvm.dx.cast.handle(${buffer} %h)`,
        `%p = call {ptr} @llvm.dx.resource.casthandle(${buffer} %h)`,
      ],
      [
        'November 2025',
        `${index}%ok = call i1 @llvm.dx.check.access.fully.mapped(i32 %i)`,
        `${index}%ok = icmp ne i32 %i, 0`,
      ],
    ].map(([release, old, now]) => [release!, current + old, current + now]),
  ])('%#: %s', async (release, old, now) => {
    const bodyOf = (text: string) => /^define[^]*?^\}/m.exec(text)?.[0];
    const upgraded = await load(shader(old));
    const fresh = await load(shader(now));
    expect(upgraded).toMatchObject({ status: 'ok', diagnostics: [] });
    expect(upgraded.note).toContain(release);
    expect(fresh).toMatchObject({ status: 'ok', note: undefined });
    expect(bodyOf(upgraded.output)).toBe(bodyOf(fresh.output));
  });
});

test('the upgrade is a step of ours, with the old spelling before it', async () => {
  const declaration = `declare ${buffer} @llvm.dx.resource.handlefrombinding.t(i32, i32, i32, i32, i1)`;
  const old = bind('i32 5, i32 1, i32 0, i1 false', 'resource.handlefrombinding.t') + store;
  const run = await compile(shader(old, '', declaration));
  expect(run.trace.steps[0]).toMatchObject({ stage: 'upgrade', origin: 'dxstep', changed: true });
  expect(run.ir(-1)).toContain('@llvm.dx.resource.handlefrombinding.t(i32 0, i32 5');
  expect(run.trace).toMatchObject({ status: 'ok', bindings: [{ class: 'UAV', register: 5 }] });
});

test('a BOM, CRLF and --no-upgrade', async () => {
  const text = shader(bind('i32 0, i32 1, i32 0, i1 false'));
  const saved = await load(`\uFEFF; é\r\n${text.replaceAll('\n', '\r\n')}`);
  expect(saved.output).toBe((await load(text)).output);
  expect(await load(text, ['--no-upgrade'])).toMatchObject({
    status: 'error',
    diagnostics: [{ line: 4, notes: [expect.stringContaining('upgrade')] }],
  });
});

test('an index of November 2024 beside a lower bound gets a warning', async () => {
  const { diagnostics } = await load(
    shader(bind('i32 2, i32 4, i32 3, i1 0', 'handle.fromBinding')),
  );
  expect(diagnostics).toMatchObject([{ severity: 'warning', line: 4 }]);
});

test("a ByteAddressBuffer's offset joins its index", async () => {
  const bytes = 'target("dx.RawBuffer", i8, 1, 0)';
  const body = `${bind('i32 0, i32 1, i32 0, i1 false', undefined, bytes)}
    call void @llvm.dx.resource.store.rawbuffer(${bytes} %h, i32 32, i32 4, float 1.0)`;
  const { trace } = await compile(shader(body), ['--stock']);
  expect(trace.output).toMatch(/@dx.op.rawBufferStore.f32\(.*, i32 36, i32 undef, /);
});

test('a variable index into an element is scaled by what it indexes', async () => {
  const struct = '{i32, [4 x float]}';
  const type = `target("dx.RawBuffer", ${struct}, 1, 0)`;
  const body = `${bind('i32 0, i32 1, i32 0, i1 false', undefined, type)}
    %two = freeze i32 2
    %element = call ptr @llvm.dx.resource.getpointer(${type} %h, i32 7)
    %field = getelementptr ${struct}, ptr %element, i32 0, i32 1, i32 %two
    store float 1.0, ptr %field`;
  const { trace } = await compile(shader(body), ['--passes=dxil-resource-access,instsimplify']);
  expect(trace.output).toContain('%h, i32 7, i32 12, float');
});

test('a static sampler gains its flags', async () => {
  const sampler = `!"StaticSampler", ${'i32 1, '.repeat(4)}float 0.0, ${'i32 1, '.repeat(3)}float 0.0, float 1.0, i32 7, i32 0, i32 5`;
  const signature = `!dx.rootsignatures = !{!0}\n!0 = !{ptr @main, !1, i32 2}\n!1 = !{!2}\n!2 = !{${sampler}}`;
  const run = await compile(shader('', '', signature));
  expect(run.trace.status).toBe('ok');
  expect(run.ir(0)).toContain('i32 7, i32 0, i32 5, i32 0}');
});

describe('a size of -1', () => {
  const unbounded = (lower: number, flag = '') =>
    bind(`i32 ${lower}, i32 -1, i32 0, ${flag}ptr null`) + store;

  test.each([
    ['beside an older spelling', shader(unbounded(0, 'i1 false, '))],
    ['under an older data layout', shader(unbounded(0), layout21)],
    ['where so many registers do not exist', shader(unbounded(2))],
  ])('is unbounded %s', async (_, text) => {
    const { trace } = await compile(text, ['--stock']);
    expect(trace).toMatchObject({ status: 'ok', bindings: [{ count: null }] });
  });

  test('is otherwise left alone, with a warning unless the data layout is current', async () => {
    const ambiguous = await load(shader(unbounded(0)));
    expect(ambiguous).toMatchObject({ note: undefined, diagnostics: [{ line: 4 }] });
    expect(await load(ambiguous.output)).toMatchObject({ note: undefined, diagnostics: [] });
  });
});

describe('the data layout of LLVM 21', () => {
  test('gives way to the current one where no offset depends on it', async () => {
    const { output } = await load(shader(bind('i32 0, i32 1, i32 0, i1 false'), layout21));
    expect(output).toMatch(/^target datalayout = ".*-ve-/m);
  });

  test('stays where a 3-vector is padded, even if it was never written', async () => {
    const type = 'target("dx.RawBuffer", {<3 x float>, float}, 1, 0)';
    const body = `${bind('i32 0, i32 1, i32 0, i1 false', undefined, type)}
      %element = call ptr @llvm.dx.resource.getpointer(${type} %h, i32 7)
      %field = getelementptr {<3 x float>, float}, ptr %element, i32 0, i32 1
      store float 1.0, ptr %field`;
    const run = await compile(shader(body), ['--stock']);
    const { trace } = run;
    expect(trace.steps[0]?.note).toContain('data layout stays');
    const layoutAt = (step) => /^target datalayout.*/m.exec(run.ir(step))?.[0];
    expect(
      trace.steps.slice(1).filter((_, before) => layoutAt(before) !== layoutAt(before + 1)),
    ).toMatchObject([{ pass: 'dxstep-data-layout', origin: 'dxstep' }]);
    expect(trace.output).toMatch(/@dx.op.rawBufferStore.f32\(.*, i32 7, i32 16, /);
  });
});

test.each([
  ['llvm.dx.create.handle', '%p = call ptr @llvm.dx.create.handle(i8 1)'],
  ['llvm.dx.rcp.f32', '%r = call float @llvm.dx.rcp.f32(float 2.0)'],
  [
    'llvm.dx.resource.load.rawbuffer',
    `%r = call {ptr, i1} @llvm.dx.resource.load.rawbuffer(${buffer} %h, i32 0, i32 0)`,
  ],
  ['llvm.dx.typedBufferStore', 'call void @llvm.dx.typedBufferStore(i32 0)'],
  ['does not dominate', '%a = add i32 %a2, 1\n%a2 = add i32 1, 1'],
  ['expected instruction', 'oops'],
])('an error names %s and its line', async (name, body) => {
  const { status, diagnostics } = await load(shader(bind('i32 0, i32 1, i32 0, i1 false') + body));
  expect(status).toBe('error');
  expect(diagnostics[0]?.message).toContain(name);
  expect(diagnostics[0]?.line).toBe(4 + body.split('\n').length);
});

test("a pass's error points at the line before the upgrade", async () => {
  const wide = `call void @llvm.dx.typedBufferStore(${buffer} %h, i32 0, <5 x float> zeroinitializer)`;
  const { trace } = await compile(shader(current + wide), ['--stock']);
  expect(trace.diagnostics).toMatchObject([{ severity: 'error', line: 5 }]);
});

test("LLVM's own DirectX tests pass through untouched", async () => {
  const paths = readdirSync(llvmTests, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /^llvm.*(?:DirectX|DXIL).*\.ll$/.test(path),
  );
  expect(paths.length).toBeGreaterThan(400);
  const touched: string[] = [];
  for (const path of paths) {
    const files = [{ name: 'test.ll', content: readFileSync(join(llvmTests, path)) }];
    const [upgraded, plain] = await Promise.all(
      [[], ['--no-upgrade']].map(async (extra) => {
        const args = ['--stock', '--passes=verify', ...extra];
        const { trace } = await engine.compile({ files, args }, { quiet: true });
        return JSON.stringify([trace.status, trace.steps.length, trace.output]);
      }),
    );
    if (upgraded !== plain) touched.push(path);
  }
  // This one still calls llvm.dx.create.handle, which no back end since LLVM 19 can lower.
  expect(touched).toEqual([join('llvm/test/Transforms/EarlyCSE/DirectX/create_handle.ll')]);
});

test('mangled older IR is upgraded or refused, and never crashes', async () => {
  const calls = `${bind('i32 2, i32 -1, i32 1, i1 true', 'handle.fromBinding')}
    %v = call float @llvm.dx.typedBufferLoad(${buffer} %h, i32 3)
    call void @llvm.dx.updateCounter(${buffer} %h, i8 1)
    %ok = call i1 @llvm.dx.check.access.fully.mapped(i32 1)`;
  const source = fc.oneof(
    anyProgram.map((program) => spell(program, true).text),
    fc.constant(shader(calls)),
  );
  const numbers = ['0', '1', '3', '-1', '17', '65536', '2147483648', '4294967295'];
  const types = ['i1', 'i8', 'i64', 'float', 'ptr', '{}', '[0 x i32]', '<3 x i1>', '<2 x ptr>'];
  const mangling = fc.record({ at: fc.nat(), pick: fc.nat(), drop: fc.nat(9) });

  const property = fc.asyncProperty(
    source,
    fc.array(mangling, { minLength: 1, maxLength: 3 }),
    async (text, manglings) => {
      for (const { at, pick, drop } of manglings) {
        // Changing every use of a word keeps the text parsing, and so reaches the upgrade.
        const words = text.match(/\b(?:\d+|i\d+|half|float|double)\b|@m\d|\[\d x \w+\]/g) ?? [''];
        const word = words[at % words.length]!;
        const pool = /^\d/.test(word) ? numbers : word.startsWith('@') ? ['@CB.cb', 'null'] : types;
        const other = pool[pick % pool.length]!;
        const uses = new RegExp(`(?<=[ <[])${word.replace('[', '\\[')}(?!\\w)`);
        const cut = at % text.length;
        if (drop === 0) text = text.slice(0, cut) + text.slice(cut + (pick % 40));
        else if (drop < 4) text = text.slice(0, cut) + text.slice(cut).replace(uses, other);
        else text = text.replace(new RegExp(uses, 'g'), other);
      }
      const files = [{ name: 'mangled.ll', content: text }];
      const args = ['--stock', '--passes=verify'];
      const { trace } = await engine.compile({ files, args }, { quiet: true });
      expect(trace.failure, text).toBeNull();
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
