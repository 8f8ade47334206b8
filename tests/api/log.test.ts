// Logs of other compilers open as runs.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isLog } from '../../sdk/log/index.ts';
import { compile } from './support.ts';

const buffer = 'target("dx.RawBuffer", i32, 1, 0)';
const main = (register: number, flag = '') => `define void @main() #0 {
entry:
  %h = call ${buffer} @llvm.dx.resource.handlefrombinding(i32 0, i32 ${register}, i32 1, i32 0, ${flag}ptr null)
  br label %loop

loop:                                             ; preds = %spare, %entry
  call void @llvm.dx.resource.store.rawbuffer(${buffer} %h, i32 0, i32 0, i32 7)
  br i1 true, label %exit, label %spare

spare:                                            ; preds = %loop
  br label %loop

exit:                                             ; preds = %loop
  ret void
}
`;
const module = (body: string) => `; ModuleID = 'a.hlsl'
target triple = "dxil-pc-shadermodel6.6-compute"

define void @"other one"() {
  ret void
}

${body}
attributes #0 = { "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" }
`;
const loopDump = `
; Preheader:
entry:
  br label %loop

; Loop:
loop:                                             ; preds = %entry
  br label %loop.exit

; Exit blocks
loop.exit:                                        ; preds = %loop
  br label %exit
`;

const printAfterAll = `warning: something else on stderr
; *** IR Dump After ForceFunctionAttrsPass on [module] ***
${module(main(1))}; *** IR Dump After InstCombinePass on main ***
${main(2)}; *** IR Dump After InstCombinePass on main ***
${main(2)}; *** IR Dump After MyOwnPass on (other one) ***
define void @"other one"() {
  unreachable
}
; *** IR Dump After LoopRotatePass on loop %loop in function main ***
${loopDump}`;

test("the new pass manager's dumps are spliced into the last module", async () => {
  const run = await compile(printAfterAll);
  expect(run.trace).toMatchObject({ status: 'ok', options: { language: 'log' } });
  expect(run.trace.steps).toMatchObject([
    { id: 'forceattrs', changed: true },
    { id: 'instcombine@main', added: 1, removed: 1 },
    { id: 'instcombine@main#2', changed: false },
    { pass: 'MyOwnPass', unit: 'other one', added: 1, removed: 1 },
    { pass: 'loop-rotate', unit: 'main', loop: 'loop' },
  ]);
  expect(run.ir(1)).toBe(module(main(2)));
  expect(run.ir(4).match(/^[\w.]+:/gm)).toEqual(['entry:', 'loop:', 'loop.exit:', 'exit:']);
  expect((await run.tables(0)).bindings).toMatchObject([{ register: 1 }]);
  expect((await run.tables(1)).bindings).toMatchObject([{ register: 2 }]);
});

test('a log saved with a BOM and CRLF is the same log', async () => {
  const saved = await compile(`\uFEFF${printAfterAll.replaceAll('\n', '\r\n')}`);
  expect(saved.trace).toEqual((await compile(printAfterAll)).trace);
});

test('-print-changed shows its input, and passes that changed nothing', async () => {
  const run = await compile(`*** IR Dump At Start ***
${module(main(1))}*** IR Dump After SROAPass on main omitted because no change ***
*** IR Pass PassManager<Function> on main ignored ***
*** IR Dump After DXIL Resource Access (dxil-resource-access) on main ***
${main(3)}${module(main(9))}`);
  expect(run.ir(-1)).toBe(module(main(1)));
  expect(run.trace.steps).toMatchObject([
    { pass: 'sroa', stage: 'optimizer', changed: false },
    { pass: 'dxil-resource-access', stage: 'backend', changed: true, resource: true },
  ]);
  // What follows the dump is the compiler's output.
  expect(run.trace.output).toBe(module(main(3)));
});

test('-print-changed=diff', async () => {
  const diff = main(1)
    .split('\n')
    .slice(1, -2)
    .map((line) =>
      line.includes('%h =') ? `-${line}\n+${line.replace('i32 1', 'i32 4')}` : ` ${line}`,
    );
  const run = await compile(`*** IR Dump At Start ***
${module(main(1))}*** IR Dump After GVNPass on main ***\n \n${diff.join('\n')}\n\n`);
  expect(run.trace.output).toBe(module(main(4)));
});

test('-print-before-all takes each result from the next dump, and shows a crash', async () => {
  const run = await compile(`*** IR Dump Before DXIL Op Lowering (dxil-op-lower) ***
${module(main(1))}*** IR Dump Before Dead Store Elimination ***
${main(2)}LLVM ERROR: out of luck
`);
  expect(run.trace.steps).toMatchObject([
    { pass: 'dxil-op-lower', changed: true },
    { pass: 'dse', unit: 'main', note: 'The log ends in this pass.' },
  ]);
  expect(run.trace.diagnostics[0]?.message).toContain('out of luck');
});

test('dumps of LLVM 21 and DXC give tables, and one that does not parse says so', async () => {
  const dxc = `; ModuleID = 'hlsl.hlsl'
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

!dx.resources = !{!0}

!0 = !{null, !1, null, null}
!1 = !{!2}
!2 = !{i32 0, i32* undef, !"Out", i32 0, i32 6, i32 1, i32 11, i1 false, i1 false, i1 false, null}
`;
  const run = await compile(`*** IR Dump After Simplify the CFG (simplifycfg) ***
${module(main(5, 'i1 false, '))}*** IR Dump After HLSL DXIL Metadata Emit (hlsl-dxilemit) ***${dxc}*** IR Dump After Patched (mine) ***
define void @main() {
  frobnicate
}
`);
  expect(run.trace.steps.map(({ pass }) => pass)).toEqual(['simplifycfg', 'hlsl-dxilemit', 'mine']);
  expect(run.ir(0)).toContain('i1 false');
  expect(run.ir(1)).toBe(dxc);
  expect((await run.tables(0)).bindings).toMatchObject([{ register: 5 }]);
  expect((await run.tables(1)).bindings).toMatchObject([{ name: 'Out', register: 6 }]);
  expect(run.trace.tablesNote).toContain('line');
});

test('one commented dump, and a test that checks for banners, are IR', () => {
  expect(isLog(`; *** IR Dump After GVNPass on [module] ***\n${module(main(1))}`)).toBe(false);
  expect(isLog('; CHECK: *** IR Dump After A ***\n; CHECK: *** IR Dump After B ***')).toBe(false);
  expect(isLog(new TextEncoder().encode(printAfterAll))).toBe(true);
});

test("in a mangled log, each step's edits still lead from one text to the next", async () => {
  const lines =
    `${printAfterAll}*** IR Dump Before X ***\n+a\n-b\n*** IR for function main ***\n`.split('\n');
  const mangling = fc.record({ at: fc.nat(), from: fc.nat(), remove: fc.nat(6), keep: fc.nat(80) });
  const property = fc.asyncProperty(fc.array(mangling, { maxLength: 12 }), async (manglings) => {
    const mangled = [...lines];
    for (const { at, from, remove, keep } of manglings)
      mangled.splice(at % mangled.length, remove, lines[from % lines.length]!.slice(0, keep));
    const run = await compile(`*** IR Dump At Start ***\n${mangled.join('\n')}`);
    const count = (step: number) => run.ir(step).split('\n').length;
    for (const [index, { added, removed }] of run.trace.steps.entries())
      expect(count(index)).toBe(count(index - 1) + added - removed);
    expect(new Set(run.trace.steps.map(({ id }) => id)).size).toBe(run.trace.steps.length);
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});
