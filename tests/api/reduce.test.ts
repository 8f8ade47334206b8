// Inputs shrink, and keep what they were asked to keep.

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reduce, ReduceError, type Reduction } from '../../sdk/reduce/index.ts';
import { engine, root } from './support.ts';

const request = (content: string, ...args: string[]) => ({
  files: [{ name: 'input', content }],
  args,
});

const many = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('\n');

/** Stock LLVM asserts on an unbounded array that has no register. */
const crash = `// Every helper is live.
#define SCALE 3
${many(6, (n) => `RWBuffer<int> Table${n} : register(u${n});`)}
RWBuffer<int> Rest[];
${many(6, (n) => `int helper${n}(int x) {\n  if (x > ${n}) {\n    x += Table${n}[x];\n  }\n  return x * SCALE;\n}`)}
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  int v0 = id;
${many(6, (n) => `  int v${n + 1} = helper${n}(v${n});`)}
  for (int i = 0; i < v1; i++) {
    Rest[1][i] = v6 + v3;
  }
}
`;

const buffer = 'target("dx.TypedBuffer", i32, 1, 0, 1)';
const oldIR = (width: number) => `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %v0 = call i32 @llvm.dx.thread.id(i32 0)
${many(
  8,
  (
    n,
  ) => `  %h${n} = call ${buffer} @llvm.dx.handle.fromBinding(i32 0, i32 ${n}, i32 1, i32 0, i1 false)
  %v${n + 1} = mul i32 %v${n}, %v0
  call void @llvm.dx.typedBufferStore(${buffer} %h${n}, i32 ${n + 40}, i32 %v${n})`,
)}
  call void @llvm.dx.typedBufferStore(${buffer} %h3, i32 0, <${width} x i32> zeroinitializer)
  ret void
}
`;

async function outcome(result: Reduction) {
  return (await engine.compile(result.request, { quiet: true })).trace;
}

test("a crash that the extensions get round is reduced as stock LLVM's, as IR if asked", async () => {
  const result = await reduce(engine, request(crash, '-T', 'cs_6_6'), { ir: true });
  expect(result.request).toMatchObject({ files: [{ name: 'input.ll' }], args: ['--stock', '-O3'] });
  expect(result.lines).toBeLessThan(25);
  expect((await outcome(result)).failure?.pass).toBe('dxil-resource-implicit-binding');
});

test('HLSL keeps its crash', async () => {
  const result = await reduce(engine, request(crash, '-T', 'cs_6_6', '--stock'));
  expect(result.text).toContain('Rest[]');
  expect(result.text).not.toMatch(/helper|Table/);
  expect((await outcome(result)).failure?.pass).toBe('dxil-resource-implicit-binding');
});

test('IR keeps its error, and its RUN line', async () => {
  const runLine = '; RUN: not opt -S -dxil-op-lower %s\n';
  const result = await reduce(engine, request(runLine + oldIR(5), '--stock'));
  expect(result.text.startsWith(runLine)).toBe(true);
  expect(result.text.match(/call void/g)).toHaveLength(1);
  expect((await outcome(result)).diagnostics[0]?.message).toContain('at most 4 elements');
});

test('IR keeps a line of output, however its values are numbered', async () => {
  const { output } = (await engine.compile(request(oldIR(4)))).trace;
  const keep = /call void @dx.op.bufferStore.*?, i32 45,/.exec(output)![0];
  const result = await reduce(engine, request(oldIR(4)), { keep });
  expect(result.text.match(/call void/g)).toHaveLength(1);
  expect((await outcome(result)).output).toContain('i32 45');
});

test('IR that does not parse is cut by lines', async () => {
  const result = await reduce(engine, request(oldIR(4).replace('ret void', 'ret nothing')));
  expect(result.text).toMatch(/^define void @main.*\n {2}ret nothing\n$/);
});

test('after Edit and continue, the edit is cut and the source is left', async () => {
  const module = (type: string) => `target triple = "dxil-pc-shadermodel6.6-library"
define ${type} @wave(${type} %x) "hlsl.export" {
  %spare = fadd ${type} %x, %x
  %y = call ${type} @llvm.sin(${type} %spare)
  ret ${type} %y
}
`;
  const source = { name: 'a.ll', content: module('float') };
  const result = await reduce(engine, {
    files: [source, { name: 'edit.ll', content: module('double') }],
    args: ['--stock', '--continue=edit.ll', '--after=dxil-intrinsic-expansion'],
  });
  expect(result.file).toBe('edit.ll');
  expect(result.text).toContain('llvm.sin');
  expect(result.text).not.toContain('fadd');
  expect(result.request.files).toEqual([source, { name: 'edit.ll', content: result.text }]);
  expect((await outcome(result)).diagnostics[0]?.message).toContain('Invalid overload type');
});

test('stopping gives the best result so far', async () => {
  const stop = new AbortController();
  const result = await reduce(engine, request(oldIR(5), '--stock'), {
    signal: stop.signal,
    onProgress: ({ lines, originalLines }) => lines < originalLines - 3 && stop.abort(),
  });
  expect(result.stopped).toBe(true);
  expect(result.lines).toBeLessThan(result.originalLines);
  expect((await outcome(result)).status).toBe('error');
});

test('there must be something to keep', async () => {
  await expect(reduce(engine, request(oldIR(4)))).rejects.toThrow(ReduceError);
  await expect(reduce(engine, request(oldIR(4)), { keep: 'absent' })).rejects.toThrow('absent');
});

test('dxstep reduce prints only the reduced file', () => {
  const source = 'float fine() { return 1; }\nexport int f() {\n  fine();\n  return missing;\n}\n';
  const { stdout, stderr, status } = spawnSync(
    process.execPath,
    [join(root, 'lib/cli.js'), 'reduce', '-', '--stock', '-T', 'lib_6_6', '--time-limit=300'],
    { input: source, encoding: 'utf8' },
  );
  expect(stdout).toBe('export int f() {\n  return missing;\n}\n');
  expect(stderr).toContain("undeclared identifier 'missing'");
  expect(status).toBe(0);
});
