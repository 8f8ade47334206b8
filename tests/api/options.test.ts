import { expect, test } from 'vitest';
import { splitArguments, type Run } from '../../sdk/node.ts';
import { compile, engine } from './support.ts';
import { sharedAtomic } from './verdict-support.ts';

const shader = (body = 'Sink[0] = 1;', head = '') =>
  `${head}\nRWStructuredBuffer<float> Sink : register(u2);\n[numthreads(1, 1, 1)] void main() { ${body} }`;
const signed = shader().replace('[num', '#define FITS "UAV(u2)"\n[RootSignature(FITS)] [num');
const build = (line: string, source = shader()) => compile(source, splitArguments(line), 'a.hlsl');
const messages = ({ trace }: Run) => trace.diagnostics.map(({ message }) => message);

function partsOf(container: Uint8Array = new Uint8Array()): string[] {
  const bytes = Buffer.from(container);
  expect(bytes.readUInt32LE(24)).toBe(bytes.length);
  return Array.from({ length: bytes.readUInt32LE(28) }, (_, index) => {
    const at = bytes.readUInt32LE(32 + 4 * index);
    return bytes.toString('latin1', at, at + 4);
  });
}

test('a line from a script compiles as its options alone do', async () => {
  const plain = await build('-T cs_6_2 -DTAPS=1');
  const pasted = await build(
    'C:\\sdk\\DXC.exe /nologo /T cs_6_2 ^\n /DTAPS=1 /WX /Ges /Qstrip_reflect src\\blur.hlsl /Fo out\\blur.cso',
  );
  expect(pasted.trace).toMatchObject({ stock: null, diagnostics: [] });
  expect(pasted.trace.options?.args).toEqual(plain.trace.options?.args);
  expect(pasted.container).toEqual(plain.container);
});

test.each(['\\\n', '\\ ', '\\\r\n  ', '` ', '^\r\n'])('a line goes on after %j', async (mark) => {
  const run = await build(`dxc ${mark}a.hlsl -I inc\\ -I my\\ inc ${mark}-DA`);
  expect(run.trace.options?.args.slice(4)).toEqual(['-I', 'inc\\', '-I', 'my inc', '-DA']);
});

test('response files may name each other, and count as read', async () => {
  const files = [
    { name: 'a.hlsl', content: shader('Sink[0] = VALUE;') },
    { name: 'outer.rsp', content: '-T cs_6_1\r\n@inner.rsp\r\n' },
    { name: 'inner.rsp', content: '-D "VALUE=2 + 3"' },
  ];
  const { trace } = await engine.compile({ files, args: ['@outer.rsp'] });
  expect(trace.options?.profile).toBe('cs_6_1');
  expect(trace.output).toContain('float 5.0');
  expect(trace.files).toEqual(files.map(({ name }) => name));
});

test.each([
  ['-flegacy-macro-expansion', /^option -flegacy-macro-expansion is ignored/],
  ['/Fre r.bin', /^option \/Fre is ignored/],
  ['-fvk-b-shift 1 all', /only SPIR-V/],
  ['-T cs_5_1', /cs_5_1 is promoted to cs_6_0/],
  ['-Frs r.bin', /no root signature/],
])('%s compiles with a warning, which -no-warnings and -WX leave alone', async (line, message) => {
  for (const mode of ['-no-warnings', '-WX']) {
    const run = await build(`${line} ${mode}`);
    expect(run.trace).toMatchObject({ status: 'ok', stock: null });
    expect(messages(run)).toEqual([expect.stringMatching(message)]);
  }
});

test.each([
  ['/setprivate data.bin', '/setprivate is not supported'],
  ['-spirv', '-spirv is not supported'],
  ['/Bogus', "unknown argument: '/Bogus'"],
  ['-opt-select one', 'option -opt-select needs a value'],
  ['/Data/b.hlsl', "'/Data/b.hlsl' is no option"],
  ['@lost.rsp', "cannot read response file 'lost.rsp'"],
])('%s is refused by name', async (line, message) => {
  await expect(build(line)).rejects.toThrow(message);
});

test('-WX fails on the warnings that DXC has, and -no-warnings hides them', async () => {
  const cut = shader('float3 wide = Sink[1]; float2 cut = wide; Sink[0] = cut.y;');
  expect((await build('-WX', cut)).trace).toMatchObject({
    status: 'error',
    diagnostics: [{ line: 3 }],
  });
  expect((await build('-no-warnings', cut)).trace).toMatchObject({ status: 'ok', diagnostics: [] });
  const signs = await build('-WX', shader('int at = asint(Sink[1]); uint to = at; Sink[to] = 0;'));
  expect(signs.trace).toMatchObject({ status: 'ok', diagnostics: [{ severity: 'warning' }] });
});

test('-Gis keeps the arithmetic in a run with extensions', async () => {
  const source = shader('float a = Sink[1], b = Sink[2]; Sink[0] = (a + b) - b;');
  const run = await build('-Gis -auto-binding-space 0', source);
  expect(run.trace.output).toMatch(/fadd float[^]*fsub float/);
  expect(messages(run)).toEqual([]);
});

test('-Zi embeds debug information, unless it is stripped', async () => {
  const run = await build('-Zi -Qembed_debug');
  expect(messages(run)).toEqual([]);
  const parts = partsOf(run.container);
  expect(parts).toContain('ILDB');
  expect(parts).not.toContain('VERS');
  expect(partsOf((await build('-Zi -Qstrip_debug')).container)).not.toContain('ILDB');
});

test('-Zi gives valid bitcode for a groupshared atomic, in the debug part too', async () => {
  const { trace, container } = await build('-Zi -Od', sharedAtomic);
  expect(partsOf(container)).toContain('ILDB');
  expect(trace.validation).toMatchObject({ valid: true, errors: [] });
});

test.for([
  ['a static with a computed value', 'static const float first = Sink[1]; Sink[0] = first;', ''],
  [
    'a copy of an empty struct',
    'Kept = Given; Sink[0] = 1;',
    'struct None {}; None Given; static None Kept;',
  ],
  ['constant halves', 'half3 tint = half3(1, 2, 3); Sink[0] = dot(tint, half3(Sink[1].xxx));', ''],
  [
    'the groupshared memory of another entry point',
    'Sink[0] = 1;',
    `groupshared float3x3 Bases[2];
[shader("compute")] [numthreads(1, 1, 1)] void other() { Bases[0] = Bases[1]; }`,
  ],
])('-Od -Zi is valid with %s', async ([, body, head]) => {
  const { trace } = await build(
    '-T cs_6_2 -E main -enable-16bit-types -Od -Zi',
    shader(body, head),
  );
  expect(trace.validation).toMatchObject({ valid: true, errors: [] });
});

test('-Zi takes a header that is read twice', async () => {
  const files = [
    { name: 'a.hlsl', content: shader(undefined, '#include "a.h"\n#include "a.h"') },
    { name: 'a.h', content: 'float twice(float x);' },
  ];
  expect((await engine.compile({ files, args: ['-Zi'] })).trace.status).toBe('ok');
});

test('the root signature is stripped, written apart, or compiled alone', async () => {
  const run = await build('-Qstrip_rootsignature -Frs r.bin', signed);
  expect(partsOf(run.container)).toContain('DXIL');
  expect(partsOf(run.container)).not.toContain('RTS0');
  expect(partsOf(run.outputs.rootSignature)).toEqual(['RTS0']);
  expect((await build('-T rootsig_1_1 -E FITS', signed)).container).toEqual(
    run.outputs.rootSignature,
  );
});

test.each([
  shader(),
  'RWStructuredBuffer<float> Sink : register(u2);\nfloat4 main(linear float x : X) : SV_Target { return Sink[0]; }',
])('-rootsig-define gives the entry point its root signature', async (source) => {
  const macros = '#define FITS "UAV(u2)"\n#define MISFITS_BY_A_REGISTER "UAV(u3)"\n';
  const fits = await build('/rootsig-define FITS', macros + source);
  expect(partsOf(fits.container)).toContain('RTS0');
  const misfits = await build('-rootsig-define MISFITS_BY_A_REGISTER', macros + source);
  expect(misfits.trace.status).toBe('error');
});

test('-Fh gives the container as a C array', async () => {
  const run = await build('-Fh a.h -Vn Blur');
  const text = new TextDecoder().decode(run.outputs.header);
  expect(text).toMatch(/^const unsigned char Blur\[\] = \{/);
  expect(Uint8Array.from(text.match(/0x../g) ?? [], Number)).toEqual(run.container);
});

test("an option wins over its rival in the RUN line, whose outputs are the test's own", async () => {
  const run = await build('-Zpc', shader('', '// RUN: %dxc -Zpr -Fh %t.h -T cs_6_1 %s'));
  expect(run.trace.options?.args).toEqual(['-T', 'cs_6_1', '-E', 'main', '-Zpc']);
  expect(run.outputs.header).toBeUndefined();
});
