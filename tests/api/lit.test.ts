// The verdicts of the lit runner. tests/lit/tools has what passes; this has what does not.

import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { CompileRequest } from '../../sdk/core/request.ts';
import { fileCheck, formatLitResult, runLit, type LitOptions } from '../../sdk/lit/index.ts';
import { engine } from './support.ts';

const module = `
target triple = "dxil-pc-shadermodel6.6-library"
define float @wave(float %x) {
  %y = call float @llvm.sin.f32(float %x)
  ret float %y
}
`;
const lower = '; RUN: opt -S -dxil-op-lower %s | FileCheck %s';

function lit(text: string, more: Partial<CompileRequest> & LitOptions & { name?: string } = {}) {
  const files = [{ name: more.name ?? 'test.ll', content: text }];
  return runLit(engine, { files, ...more }, more);
}

describe('FileCheck', () => {
  test('a failed line is given with the output that it was compared with', async () => {
    const result = await lit(
      `${lower}\n; CHECK: @wave\n; CHECK-NEXT: @dx.op.unary.f32(i32 12,${module}`,
    );
    expect(result).toMatchObject({ verdict: 'fail', ok: false });
    const { input, failures } = result.lines[0].comparisons[0];
    expect(failures).toMatchObject([{ line: 3, message: expect.stringContaining('not found') }]);
    const intended = failures[0].notes.find(({ message }) => message.includes('intended'));
    expect(input.split('\n')[intended.inputLine - 1]).toContain('@dx.op.unary.f32(i32 13,');
    expect(formatLitResult(result)).toMatch(/> +\d+ \|.*i32 13,.*\n.*\^ possible intended match/);
  });

  test('an unused prefix, an empty input and a failed compiler all fail', async () => {
    const { lines } = await lit(`${lower} --check-prefixes=CHECK,UNUSED
      ; RUN: opt -disable-output %s | FileCheck %s
      ; RUN: opt -passes=nonsense %s 2>&1 | FileCheck %s --check-prefix=ERROR
      ; ERROR: unknown pass name
      ; CHECK: @wave${module}`);
    expect(lines.map(({ reason }) => reason)).toEqual([
      'FileCheck exited with 2',
      'FileCheck exited with 2',
      'opt exited with 1',
    ]);
  });

  test('it can be called by itself', async () => {
    const checks = { name: 'checks', content: 'A: one\nA-NOT: two' };
    const run = (input: string) => fileCheck(engine, checks, input, ['--check-prefix=A']);
    expect(await run('one')).toMatchObject({ passed: true });
    expect(await run('one two')).toMatchObject({ passed: false, failures: [{ line: 2 }] });
  });
});

describe('verdicts', () => {
  test.for([
    ['RUN: false\nXFAIL: *', 'xfail', true],
    ['RUN: true\nXFAIL: asserts', 'xpass', false],
    ['RUN: true\nXFAIL: zlib', 'pass', true],
    ['RUN: false\nREQUIRES: asserts, zlib', 'unsupported', true],
    ['RUN: false\nUNSUPPORTED: target={{dxil-.*}}', 'unsupported', true],
    ['RUN: false\nUNSUPPORTED: target={{dxil}}', 'fail', false],
    ['RUN: false | true', 'fail', false],
    ['RUN: false || true && true', 'pass', true],
    ['RUN: not true', 'fail', false],
    ['RUN: not cat missing 2>&1 >%t | grep missing', 'pass', true],
    ['RUN: not cat missing >%t 2>&1 | grep missing', 'fail', false],
    ['RUN: not --crash false', 'fail', false],
    ['RUN: not cat < missing', 'fail', false],
    ['RUN: echo a > %t.a; echo b > %t.b; not grep b %t.a %t.b', 'fail', false],
    ['RUN: echo a > %t.a; echo b > %t.b; grep b %t.a %t.b | grep -x ".*tmp.b:b"', 'pass', true],
    ['RUN: rm -f %t*; echo "a*" | grep -F "a*"', 'pass', true],
    ['RUN: echo %{s:stem} | grep -x test', 'pass', true],
    ['RUN: true\nREQUIRES: {{(}}', 'unresolved', false],
    ['RUN: true\nREQUIRES: (', 'unresolved', false],
    ['no directive', 'unresolved', false],
  ] as const)('%j is %s', async ([text, verdict, ok]) => {
    expect(await lit(text)).toMatchObject({ verdict, ok });
  });

  test.for([
    ['not llvm-mc %s', "the tool 'llvm-mc'"],
    ['not opt -run-twice %s', "the option '-run-twice' of opt"],
    ['not llc -mtriple=x86_64-linux %s', "the target 'x86_64'"],
    ['not %clang_cc1 -emit-pch -x hlsl %s', "the option '-emit-pch' of clang"],
    ['not cat -v %s', "the option '-v' of cat"],
    ['not grep', 'grep without a pattern'],
    ['not grep -h wave %s', "the option '-h' of grep"],
    ['not grep "wave\\|sin" %s', "the pattern 'wave\\|sin' of grep"],
    ['not grep wave %S/*.ll', "the wildcard in './*.ll'"],
    ['echo > %t/a; not cat %t/?', "the wildcard in '/dxstep-lit/Output/test.ll.tmp/?'"],
    ['echo > %t/a; not diff %t %t', 'diff of folders'],
    ['not llvm-dis %s %s', 'more than one input of llvm-dis'],
    ['not cat %{s:real}', "the substitution '%{s:real}'"],
    ['not dxstep -T lib_6_6 %s', "'-T' in the place of dxstep's file"],
    ['not constructor', "the tool 'constructor'"],
  ])('%s is unsupported, and no pass', async ([command, reason]) => {
    const result = await lit(`; RUN: true\n; RUN: ${command}${module}`);
    expect(result).toMatchObject({ verdict: 'unsupported', ok: false });
    expect(result.lines[1]).toMatchObject({ status: 'unsupported', reason });
  });

  test('grep reads past a null byte', async () => {
    const result = await lit(`; RUN: opt %s -o %t\n; RUN: not grep -q wave %t${module}`);
    expect(result.lines.map(({ status }) => status)).toEqual(['pass', 'fail']);
  });

  test('a line that reads what an unsupported line would write is unsupported too', async () => {
    const { lines } = await lit(`; RUN: llvm-link %s -o %t
      ; RUN: not opt %t
      ; RUN: opt %s -o %t
      ; RUN: llvm-dis < %t${module}`);
    expect(lines.map(({ status }) => status)).toEqual([
      'unsupported',
      'unsupported',
      'pass',
      'pass',
    ]);
  });

  test('a line for SPIR-V leaves the verdict to the lines for DirectX', async () => {
    const line = (triple: string) => `// RUN: %clang_cc1 -triple ${triple}-library -x hlsl %s\n`;
    const result = await lit(line('spirv-unknown-vulkan') + line('dxil-pc-shadermodel6.6'));
    expect(result).toMatchObject({ verdict: 'pass', summary: expect.stringContaining('1 of 2') });
    expect(result.lines[0]).toMatchObject({ status: 'unsupported', reason: "the target 'spirv'" });
  });

  test('one line can be picked, and gets the files of those before it', async () => {
    const text = 'RUN: false\nRUN: echo made > %t\nRUN: grep made %t\nRUN: false';
    expect(await lit(text, { only: 3 })).toMatchObject({ verdict: 'pass', lines: [{ number: 3 }] });
    expect(await lit(text, { only: 5 })).toMatchObject({ verdict: 'unresolved' });
  });

  test('older IR is upgraded, unless that is turned off', async () => {
    const text = `; RUN: opt -S %s | grep llvm.dx.resource.handlefrombinding
      target triple = "dxil-pc-shadermodel6.6-compute"
      define void @main() {
        %h = call target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.handle.fromBinding(i32 0, i32 2, i32 1, i32 0, i1 false)
        ret void
      }`;
    expect(await lit(text)).toMatchObject({
      verdict: 'pass',
      lines: [{ notes: [expect.any(String)] }],
    });
    expect(await lit(text, { args: ['--no-upgrade'] })).toMatchObject({ verdict: 'fail' });
  });
});

describe('input', () => {
  const passing = `${lower}\n; CHECK: @dx.op.unary.f32(i32 13,\n; naïve${module}`;

  test('a byte-order mark and CRLF change nothing', async () => {
    const saved = `\ufeff${passing.trimEnd().replaceAll('\n', '\r\n')}`;
    expect(await lit(saved)).toMatchObject({ verdict: 'pass' });
  });

  test.for(["it's a | b > c; %t $(x).ll", '-o', 'C:\\my tests\\a.ll'])(
    'the name %s',
    async (name) => {
      expect(await lit(passing, { name })).toMatchObject({ verdict: 'pass' });
    },
  );

  test('the disk is read only where that is allowed, and never written', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'dxstep-lit-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const name = join(folder, 'test.ll');
    writeFileSync(join(folder, 'near.ll'), module);
    const text = `RUN: cat %S/near.ll
      RUN: opt %S/near.ll -o %S/made.bc
      RUN: dxstep %S/near.ll -Fo %S/made.dxil
      RUN: echo lost > %S/near.ll && rm -rf %S`;
    const statuses = async (disk: boolean) =>
      (await lit(text, { name, disk })).lines.map(({ status }) => status);
    expect(await statuses(false)).toEqual(['fail', 'fail', 'fail', 'pass']);
    expect(await statuses(true)).toEqual(['pass', 'pass', 'pass', 'pass']);
    expect(readFileSync(join(folder, 'near.ll'), 'utf8')).toBe(module);
    expect(['made.bc', 'made.dxil'].filter((file) => existsSync(join(folder, file)))).toEqual([]);
  });

  test('files that keep doubling, and a test that outlasts its time, reach a limit', async () => {
    const doubling = `RUN: cat %s > %t\n${'RUN: cat %t %t >> %t\n'.repeat(40)}`;
    expect(await lit(doubling)).toMatchObject({
      verdict: 'limit',
      summary: expect.stringContaining('64 MB'),
    });
    const late = await lit(passing, { timeLimit: 0.001 });
    expect(late).toMatchObject({
      verdict: 'limit',
      summary: expect.stringContaining('time limit'),
    });
  });
});
