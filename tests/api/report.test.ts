// Bug reports and saved lit tests. Their commands are taken from the text and run by the lit runner.

import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import type { SourceFile } from '../../sdk/core/request.ts';
import { formatLitResult, runLit } from '../../sdk/lit/index.ts';
import { bugReport, litTest } from '../../sdk/report/index.ts';
import { compile, engine } from './support.ts';

const shader = `RWStructuredBuffer<float> Heights : register(u1);
cbuffer Tide : register(b0) { float Rise; };
[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) { Heights[index] = sin(Rise) * 2; }
`;

/** Stock LLVM crashes when it binds the array; an extension binds it. */
const unbounded = `RWBuffer<float> Layers[];
[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) { Layers[index][0] = 1; }
`;

const badOverload = `target triple = "dxil-pc-shadermodel6.6-library"
define double @wave(double %x) "hlsl.export" {
  %y = call double @llvm.sin.f64(double %x)
  ret double %y
}
`;

const older = `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() #0 {
  %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 2, i32 1, i32 0, i1 false)
  ret void
}
attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
`;

/** Reads a report as CommonMark does: its files, its commands, and the prose outside all code. */
function read(markdown: string) {
  const block = /^(`{3,})(\w*)\n([^]*?)^ {0,3}\1`* *$/gm;
  const files: SourceFile[] = [];
  const commands: string[] = [];
  for (const { 2: language, 3: content, index } of markdown.matchAll(block)) {
    const name = /File (`+) ?(.*?) ?\1:\n\n$/.exec(markdown.slice(0, index))?.[2];
    if (name) files.push({ name, content });
    if (language === 'sh') commands.push(content.trimEnd());
  }
  const prose = markdown.replace(block, '').replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  return { files, commands, prose };
}

/** Runs each command of a report on its files alone, in place of the `$` in a RUN line. */
async function repeat(markdown: string, line: string, check = '') {
  const { files, commands } = read(markdown);
  expect(commands).not.toHaveLength(0);
  expect(markdown).not.toContain('not confirmed');
  const runs = commands.map(
    (text) => `RUN: ${line.replace('$', () => text.replaceAll('%', '%%'))}\n`,
  );
  const script = { name: 'repeat.test', content: `${runs.join('')}CHECK: ${check}` };
  const result = await runLit(engine, { files: [script, ...files], args: ['--no-upgrade'] });
  expect(result.verdict, formatLitResult(result)).toBe('pass');
  return commands;
}

describe('a bug report', () => {
  test('of a crash has the version, the pass, the message, the input, the link and the command', async () => {
    const run = await compile(unbounded, ['-T', 'cs_6_6', '--stock'], '/home/someone/layers.hlsl');
    const { markdown } = await bugReport(run, { link: 'https://example.com/#v1:abc' });
    expect(markdown).toContain(
      `LLVM ${run.trace.llvm} crashes in \`dxil-resource-implicit-binding\``,
    );
    expect(markdown).toContain(run.trace.failure.message);
    expect(markdown).toContain('(<https://example.com/#v1:abc>)');
    expect(markdown).not.toMatch(/took part|someone/);
    expect(read(markdown).files).toEqual([{ name: 'layers.hlsl', content: unbounded }]);
    const [command] = await repeat(markdown, 'not --crash $ 2>&1 | FileCheck %s', 'Assertion');
    expect(command).toMatch(/^clang-dxc -T cs_6_6 .* layers.hlsl$/);
  });

  test('of an extended run says so first, and gives the IR that stock LLVM fails on', async () => {
    const { markdown } = await bugReport(await compile(unbounded, ['-T', 'cs_6_6']));
    expect(markdown).toMatch(/^> \*\*dxstep took part.*extensions/);
    const commands = await repeat(markdown, 'not --crash $ 2>&1 | FileCheck %s', 'Assertion');
    expect(commands.map((command) => command.split(' ')[0])).toEqual(['clang-dxc', 'opt']);
  });

  test('of older IR says so first, and gives the upgraded IR', async () => {
    const { markdown } = await bugReport(await compile(older));
    expect(markdown).toMatch(/^> \*\*dxstep took part.*upgraded/);
    expect((await repeat(markdown, '$'))[0]).toMatch(/^llc .* upgraded.ll$/);
  });

  test.for([
    [[], /^llc /],
    [['--passes=instcombine,dxil-op-lower'], /^opt -S -dxil-op-lower /],
    [['--skip=dxil-legalize'], /^opt -S -dxil-op-lower /],
  ] as const)('of an error in the back end, with %j', async ([args, expected]) => {
    const { markdown } = await bugReport(await compile(badOverload, ['--stock', ...args]));
    expect(markdown).toContain('reports an error in `dxil-op-lower`');
    const commands = await repeat(markdown, 'not $ 2>&1 | FileCheck %s', 'Invalid overload type');
    expect(commands).toEqual([expect.stringMatching(expected)]);
  });

  test('of edited IR gives the IR that the failing pass read', async () => {
    const files = [
      { name: 'a.ll', content: badOverload.replaceAll('double', 'float').replace('f64', 'f32') },
      { name: 'edit.ll', content: badOverload },
    ];
    const args = ['--stock', '--continue=edit.ll', '--after=dxil-intrinsic-expansion'];
    const { markdown } = await bugReport(await engine.compile({ files, args }));
    await repeat(markdown, 'not $ 2>&1 | FileCheck %s', 'Invalid overload type');
  });

  test.for(['dxil-legalize', 'dxil-intrinsic-expansion', 'dxil-prepare'])(
    'of a good run without %s gives a command that runs, and leaves that pass out',
    async (pass) => {
      const run = await compile(shader, ['--stock', `--skip=${pass}`]);
      const { markdown } = await bugReport(run);
      expect(markdown).toContain(`Turned off: \`${pass}\``);
      const [command] = await repeat(markdown, '$');
      expect(command).toMatch(/^(opt|llc) /);
      expect(command).not.toContain(pass);
    },
  );

  test('gives no command where none can leave the pass out', async () => {
    const { markdown, reproductions } = await bugReport(await compile(shader, ['--skip=sroa']));
    expect(markdown).toContain("No command of LLVM's repeats this run.");
    expect(reproductions).toEqual([]);
  });

  test('does not say that a pass is off when it ran', async () => {
    const { markdown } = await bugReport(await compile(shader, ['--skip=always-inline']));
    expect(markdown).not.toContain('Turned off');
    expect(await repeat(markdown, '$')).toEqual([expect.stringMatching(/^clang-dxc /)]);
  });

  test.for(['clang-codegen', 'dxil-resource-access', 'dxil-op-lower'])(
    'of a good run with an edit after %s gives a command on the edited IR',
    async (after) => {
      const plain = await compile(shader);
      const content = plain.ir(plain.indexOf(after)).replace('2.000000e+00', '8.000000e+00');
      const files = [...plain.request.files, { name: 'edit.ll', content }];
      const args = ['--continue=edit.ll', `--after=${after}`];
      const { markdown, reproductions } = await bugReport(await engine.compile({ files, args }));
      expect(markdown).toContain(`The IR was edited after \`${after}\``);
      expect(reproductions[0].files[0].content).toContain('8.000000e+00');
      await repeat(markdown, '$');
    },
  );

  test('leaves out the files that were not read', async () => {
    const files = [
      { name: 'a.hlsl', content: '#include "used.h"\n' },
      { name: 'spare.h', content: '// private\n' },
      { name: 'used.h', content: shader },
    ];
    const { markdown } = await bugReport(await engine.compile({ files, args: ['-T', 'cs_6_0'] }));
    expect(read(markdown).files.map(({ name }) => name)).toEqual(['a.hlsl', 'used.h']);
  });

  test('of a container holds text alone', async () => {
    const { container } = await compile(shader);
    const { markdown } = await bugReport(await compile(container, [], 'tide.dxil'));
    expect(markdown).toContain('dx.op.unary.f32');
    expect(markdown).not.toMatch(/[\0\ufffd]/);
  });

  test("of a good run gives a command that makes the run's own container", async () => {
    const run = await compile(shader, ['-O2', '--stock'], 'tide.hlsl');
    const { markdown } = await bugReport(run);
    const { files, commands } = read(markdown);
    const script = { name: 'same.test', content: `RUN: ${commands[0]} && diff out.dxil ours` };
    const result = await runLit(engine, {
      files: [script, ...files, { name: 'ours', content: run.container }],
    });
    expect(result.verdict, formatLitResult(result)).toBe('pass');
  });

  test('keeps names, sources and options as text', async () => {
    const name = "-a `b` $(echo c); <img src=x> [d](e)'\n# f";
    const define = "-DTEXT=`echo g` $HOME '<b>' %s";
    const source = `/*\n\`\`\`\n<img src=y>\n\`\`\`\`\n*/\n#include "\`.h"\n#error <img src=z> \`\`\`\n`;
    const files = [
      { name, content: source },
      { name: '`.h', content: '// ``\n' },
    ];
    const run = await engine.compile({ files, args: ['-T', 'lib_6_6', define] });
    const { markdown, reproductions } = await bugReport(run, {
      link: 'https://example.com/> <img',
    });
    const { prose, files: found } = read(markdown);
    expect(prose).not.toMatch(/<img|<b>|\[d\]|`|^# f/m);
    expect(found.map(({ content }) => content)).toEqual(files.map(({ content }) => content));

    const [command] = await repeat(markdown, 'not $ 2>&1 | FileCheck %s', 'error: <img src=z>');
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
    expect(words.trimEnd().split('\n')).toEqual([
      'clang-dxc',
      ...reproductions[0].args,
      found[0].name,
    ]);
    expect(reproductions[0].args).toContain(define);
  });
});

async function verdictOf(file: SourceFile) {
  return (await runLit(engine, { files: [file] })).verdict;
}

describe('a saved lit test', () => {
  test("of each pass that changes a shader passes, and the back end's need no dxstep", async () => {
    const run = await compile(shader, ['-T', 'cs_6_6', '-O1']);
    const seen = new Set<string>();
    for (const [index, { pass, changed, stage }] of run.trace.steps.entries()) {
      if (!changed || seen.has(pass)) continue;
      seen.add(pass);
      const saved = await litTest(run, index);
      if (stage !== 'optimizer') expect(saved.upstream, pass).toBe(true);
      expect(saved.content).toMatch(/^(;|\/\/) RUN: .* \| FileCheck %s.*\n[^]*CHECK/);
    }
    expect(seen).toContain('dxil-op-lower');
  });

  test("is in LLVM's style, and fails without its pass", async () => {
    const run = await compile(badOverload.replaceAll('double', 'float').replace('f64', 'f32'));
    const saved = await litTest(run, run.indexOf('dxil-op-lower'));
    expect(saved.name).toBe('dxil-op-lower.ll');
    expect(saved.content).toContain('; RUN: opt -S -dxil-op-lower %s | FileCheck %s');
    expect(saved.content).toContain('; CHECK-LABEL: define float @wave(');
    expect(saved.content).toMatch(
      /; CHECK-NEXT: +\[\[(\w+):%\.\*\]\] = call float @dx.op.unary.f32\(i32 13.*\n.*ret float \[\[\1\]\]/,
    );
    expect(await verdictOf(saved)).toBe('pass');
    expect(
      await verdictOf({ ...saved, content: saved.content.replace('-dxil-op-lower', '') }),
    ).toBe('fail');
  });

  test.for([
    [badOverload, 'RUN: not opt -S -dxil-op-lower'],
    [unbounded, 'RUN: not --crash opt -S -dxil-resource-implicit-binding'],
  ])('of a failed step expects the failure (%#)', async ([source, line]) => {
    const run = await compile(source, ['--stock']);
    const saved = await litTest(run, run.trace.steps.length - 1);
    expect(saved.content).toContain(line);
    expect(await verdictOf(saved)).toBe('pass');
  });

  test("of a step of dxstep's calls dxstep", async () => {
    const saved = await litTest(await compile(older), 0);
    expect(saved).toMatchObject({
      upstream: false,
      content: expect.stringContaining('RUN: dxstep %s'),
    });
    expect(await verdictOf(saved)).toBe('pass');
  });

  test('carries includes along, and leaves the directives of its input idle', async () => {
    const source = '// RUN: false\n// CHECK: absent\n// XFAIL: *\n#include "sub/a b.h"\n';
    const files = [
      { name: "it's %s; | x", content: source },
      { name: 'sub/a b.h', content: 'export int twice(int x) { return x * TWO; }' },
    ];
    const run = await engine.compile({
      files,
      args: ['-T', 'lib_6_6', '-DTWO=(5 % 3 > 1 ? 2 : 0)'],
    });
    const saved = await litTest(run, 0);
    expect(saved).toMatchObject({ upstream: true, content: expect.stringContaining('split-file') });
    expect(await verdictOf(saved)).toBe('pass');
  });
});
