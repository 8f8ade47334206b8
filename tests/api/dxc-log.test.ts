// DXC's dumps, which are in the spelling of LLVM 3.7 and hold its debug information.

import { expect, test } from 'vitest';
import { compareInFull, milestonesOf, plainIR } from '../../sdk/node.ts';
import { compile } from './support.ts';

const main = (factor: number, place: string) => `define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  %2 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %3 = mul i32 %2, ${factor}, !dbg ${place}
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %2, i32 undef, i32 %3, i32 %3, i32 %3, i32 %3, i8 15)
  ret void
}
`;
const records = `!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.entryPoints = !{!8}
!3 = !{!"cs", i32 6, i32 0}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, i32* undef, !"Out", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 5}
!8 = !{void ()* @main, !"main", null, !4, !9}
!9 = !{i32 0, i64 4, i32 4, !10}
!10 = !{i32 4, i32 1, i32 1}
`;
const module = (factor: number, rest = '') => `; ModuleID = 'a.hlsl'
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%class.Never = type opaque

${main(factor, '!2 ; line:3 col:16')}
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)

declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

declare void @helper(%dx.types.Handle* noalias sret)

!llvm.dbg.cu = !{!0}
!dx.typeAnnotations = !{!20}
!20 = !{i32 0, %class.Never undef}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, emissionKind: 2, subprograms: !{!1})
!1 = !DISubprogram(name: "main", line: 2, function: void ()* @main)
!2 = !DILocation(line: 3, column: 16, scope: !1)
${rest}`;
const dumps = {
  'hlsl-hlensure': module(38),
  dxilgen: module(39),
  dce: `\n${main(39, '!77')}`,
  scalarizer: `\n${main(40, '!77')}`,
  globaldce: module(40),
  'hlsl-dxil-lower-handle-for-lib': module(41),
  'hlsl-dxilemit': module(41, records),
};
const run = await compile(
  Object.entries(dumps)
    .map(([pass, text]) => `*** IR Dump After Some Pass (${pass}) ***${text}`)
    .join(''),
);

test('each step has tables, a description and a plain form', async () => {
  expect(run.trace).toMatchObject({ bindings: [{ name: 'Out' }], flags: { module: '0x4' } });
  expect(run.trace.tablesNote).toBeUndefined();
  expect(await run.tables(1)).toMatchObject({
    bindings: [{ name: 'Out', register: 2 }],
    tablesNote: expect.stringContaining('hlsl-dxilemit'),
  });
  expect(run.trace.steps[1]).toMatchObject({
    resource: true,
    description: expect.stringContaining('dx.op'),
  });
  const { text, exactLines } = await plainIR(run, 3);
  const line = exactLines[text.split('\n').findIndex((one) => one.endsWith(', 40'))]!;
  expect(run.ir(3).split('\n')[line - 1]).toContain('mul i32 %2, 40');
});

test('the numbers of metadata and the comments make no change', () => {
  expect(run.trace.steps.filter(({ changed }) => !changed).map(({ pass }) => pass)).toEqual([
    'dce',
    'globaldce',
  ]);
});

test("its milestones have LLVM's names, and align it with LLVM's run", async () => {
  expect(
    milestonesOf(run.trace.steps)
      .map(({ id }) => id.replace('milestone:', ''))
      .join(' '),
  ).toBe('inlining operations scalars binding container');
  const ours = await compile(
    'RWBuffer<uint> Out : register(u2); [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) { Out[id] = id * 41; }',
    ['-T', 'cs_6_0'],
  );
  const { steps, operations, values } = await compareInFull(ours, run);
  expect(steps).toContainEqual({
    milestone: 'dx.op calls',
    a: ours.indexOf('milestone:operations'),
    b: 2,
  });
  expect(operations).toContainEqual({ name: 'bufferStore', a: 1, b: 1 });
  expect(values.result).toBe('same');
});

test('an opened container has its signatures', async () => {
  const made = await compile('float4 main(float4 c : COLOR) : SV_Target { return c; }', [
    '--repair',
  ]);
  expect((await compile(made.container!)).trace.signatures?.entries[0]?.inputs).toHaveLength(1);
});
