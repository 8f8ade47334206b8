// Runs of outside compilers: Clang 22, and stand-ins for llc that replay or misbehave.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  buildTools,
  compareInFull,
  decodeLink,
  encodeLink,
  execute,
  limits,
  linkRequest,
  LocalCompiler,
  milestonesOf,
  plainIR,
  recordRun,
  reduce,
  runLit,
  sourceMap,
  stateFromJson,
  stateToJson,
  withCompiler,
  type Run,
} from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { clang, llcVersion, shader, standIn } from './outside-support.ts';
import { compile, engine } from './support.ts';

const crashing = `${shader}float idle() { return 1; }\n#pragma clang __debug crash\n`;
const folder = temporaryFolder({
  'src/a.hlsl': `#include "../factor.h"\n${shader.replace('41', 'FACTOR')}`,
  'factor.h': '#define FACTOR 43',
  'crash.hlsl': crashing,
});
const state = { files: [{ name: 'a.hlsl', content: shader }], args: ['-T', 'cs_6_6'] };
const viaClang = withCompiler(engine, new LocalCompiler(clang));
const run = await viaClang.compile(state);
const builtIn = await engine.compile({ ...state, args: [...state.args, '--stock'] });
const last = ({ trace }: Run) => trace.steps.length - 1;

test('Clang 22 gives steps, tables, plain IR, source lines and values', async () => {
  expect(run.trace).toMatchObject({
    status: 'ok',
    compiler: { kind: 'clang', version: expect.stringContaining('clang version 22') },
    bindings: [{ name: 'Out', register: 2 }],
    validation: { valid: null },
  });
  expect(run.trace.diagnostics[0]?.message).toContain('no DirectX back end');
  expect(run.trace.steps[0]).toMatchObject({ id: 'clang-codegen', changed: true });
  expect(run.trace.steps[run.indexOf('always-inline')!]?.description).toBeTruthy();
  expect(run.trace.output).not.toContain('/_/');
  expect((await plainIR(run, last(run))).text).toContain('%Out = handle RWBuffer<uint> u2');
  expect(await sourceMap(run, last(run))).toContainEqual(
    expect.objectContaining({ file: 'a.hlsl', line: 3 }),
  );
  expect((await execute(run, last(run))).buffers[0]?.values.slice(0, 3)).toEqual(['0', '41', '82']);
});

test('an error has its place, and a crash its stack trace', async () => {
  const failing = (content: string) =>
    viaClang.compile({ ...state, files: [{ name: 'é a.hlsl', content }] });
  const { trace } = await failing(shader.replace('41', 'nope'));
  expect(trace.status).toBe('error');
  expect(trace.diagnostics[0]).toMatchObject({
    file: 'é a.hlsl',
    line: 3,
    column: 18,
    pass: 'clang-codegen',
  });
  expect((await failing(crashing)).trace).toMatchObject({
    status: 'crash',
    failure: { pass: 'clang-codegen', stack: expect.stringContaining('Stack dump') },
  });
  await expect(viaClang.compile({ ...state, args: ['--repair'] })).rejects.toThrow('built-in');
});

test('a crash is reduced with the same compiler', async () => {
  const result = await reduce(viaClang, {
    ...state,
    files: [{ name: 'a.hlsl', content: 'int a;\n#pragma clang __debug crash\n' }],
  });
  expect(result.text.trim()).toBe('#pragma clang __debug crash');
});

// The built-in back end's steps, as llc would dump them.
const start = builtIn.trace.steps.findIndex(({ stage }) => stage === 'backend');
const backendLog = builtIn.trace.steps
  .flatMap(({ pass }, step) =>
    step < start
      ? []
      : [step - 1, step].map(
          (at) =>
            `*** IR Dump ${at < step ? 'Before' : 'After'} P (${pass}) ***\n${builtIn.ir(at)}`,
        ),
  )
  .join('');
writeFileSync(join(folder, 'log'), backendLog);
writeFileSync(join(folder, 'container'), builtIn.container!);
const llc = (name: string, body: string) => standIn(folder, name, llcVersion, body);
const replaying = llc('llc', `cat ${folder}/log >&2; cp ${folder}/container out.dxil`);
const through = (path: string, timeLimit?: number) =>
  withCompiler(engine, new LocalCompiler(path)).compile({ ...state, timeLimit });

test('llc goes on from the built-in optimizer, and its container gets a verdict', async () => {
  const whole = await through(replaying);
  expect(whole.trace).toMatchObject({
    status: 'ok',
    output: builtIn.trace.output,
    validation: { valid: true },
  });
  expect(whole.trace.container?.parts.length).toBeGreaterThan(2);
  expect(milestonesOf(whole.trace.steps).map(({ id }) => id)).toEqual(
    milestonesOf(builtIn.trace.steps).map(({ id }) => id),
  );
  expect(await compareInFull(builtIn, whole)).toMatchObject({
    same: true,
    parting: null,
    values: { result: 'same' },
  });
});

test('containers are the same if they hold one program, whatever their bytes', async () => {
  const isSame = async (name: string, container: Uint8Array) => {
    writeFileSync(join(folder, `${name}.dxil`), container);
    const writing = llc(name, `cat ${folder}/log >&2; cp ${folder}/${name}.dxil out.dxil`);
    return (await compareInFull(builtIn, await through(writing))).same;
  };
  const rehashed = Buffer.from(builtIn.container!);
  rehashed[rehashed.indexOf('HASH') + 12]! ^= 1;
  expect(await isSame('rehashed', rehashed)).toBe(true);
  const other = await compile(shader.replace('41', '43'), [...state.args, '--stock']);
  expect(await isSame('other', other.container!)).toBe(false);
});

test('a crash in a pass keeps the steps before it', async () => {
  const cut = backendLog.indexOf('*** IR Dump After P (dxil-op-lower)');
  const says = `echo "llc: X.cpp:1: f(): Assertion \\\`ok' failed."; echo 'Stack dump:'; echo ' #0 lower'`;
  const { trace } = await through(
    llc('aborts', `(head -c ${cut} ${folder}/log; ${says}) >&2; kill -ABRT $$`),
  );
  expect(trace.failure).toEqual({
    pass: 'dxil-op-lower',
    message: expect.stringContaining('Assertion `ok'),
    stack: 'Stack dump:\n #0 lower',
  });
  expect(trace.steps.at(-1)).toMatchObject({ id: 'dxil-op-lower', failed: true });
  expect(trace.bindings).toMatchObject([{ name: 'Out' }]);
});

test('dumps may pass the limit on input, but not those on output and time', async () => {
  const times = Math.ceil(limits.inputBytes / backendLog.length) + 1;
  const many = llc('many', `for i in $(seq ${times}); do cat ${folder}/log; done >&2`);
  expect((await through(many)).trace).toMatchObject({ status: 'ok', output: builtIn.trace.output });

  const { keptBytes } = limits;
  limits.keptBytes = 2 ** 20;
  const endless = await through(llc('endless', 'yes >&2')).finally(
    () => (limits.keptBytes = keptBytes),
  );
  expect(endless.trace).toMatchObject({
    status: 'limit',
    failure: { message: 'output limit of 1 MB exceeded' },
  });
  const slow = await new LocalCompiler(llc('slow', 'sleep 600')).capture(
    engine,
    { files: [{ name: 'a.ll', content: builtIn.ir(start - 1) }], timeLimit: 3 },
    {},
  );
  expect(slow).toMatchObject({
    status: 'limit',
    failure: { message: 'time limit of 3 s exceeded' },
  });
});

test('a back-end log starts to be compared at its first pass', async () => {
  expect((await compareInFull(builtIn, await compile(backendLog))).parting).toBeNull();
  const log = await compile(backendLog.replaceAll(/(@dx\.op\.flattened.*|mul .*), 41/g, '$1, 42'));
  const { steps, parting, values } = await compareInFull(builtIn, log);
  expect(builtIn.trace.steps[steps[parting!]!.a!]?.stage).toBe('backend');
  expect(values).toMatchObject({
    result: 'different',
    text: expect.stringContaining('from 41 to 42'),
  });
});

test('a link carries the run, for as long as the input is the same', async () => {
  const sent = await decodeLink(await encodeLink({ ...state, recording: recordRun(run, state) }));
  const opened = await engine.compile(linkRequest(sent));
  expect(opened.trace).toEqual({
    ...run.trace,
    compiler: { ...run.trace.compiler, recorded: true },
  });
  expect(opened.ir(5)).toBe(run.ir(5));
  const edited = await engine.compile(
    { ...linkRequest(sent), args: ['-T', 'cs_6_0'] },
    { quiet: true },
  );
  expect(edited.trace.compiler).toBeUndefined();

  const input = [{ at: 2 ** 31, remove: 0, insert: [''] }];
  const damaged = stateToJson({ ...sent, recording: { ...sent.recording!, input } });
  expect(stateFromJson(damaged)).toMatchObject({ args: state.args, recording: undefined });
});

test("lit runs a build folder's tools, and no other build's", async () => {
  mkdirSync(join(folder, 'build/bin'), { recursive: true });
  standIn(folder, 'build/bin/opt', '', 'echo "made by $1" > "$3"');
  const content =
    '; RUN: opt mine -o %t && FileCheck %s < %t\n; RUN: llc %s\n; CHECK: made by mine';
  const tools = buildTools(join(folder, 'build'));
  const { lines } = await runLit(engine, { files: [{ name: 'a.ll', content }] }, { tools });
  expect(lines.map(({ status }) => status)).toEqual(['pass', 'unsupported']);
});

test('the command line finds includes, and records a run in a state file', () => {
  const sent = runCli(folder, ['link', 'src/a.hlsl', `--compiler=mine=${clang}`, '--file']).stdout;
  writeFileSync(join(folder, 'a.dxstep.json'), sent);
  expect(sent).not.toContain(folder);
  expect(sent).toContain(', 43');
  expect(runCli(folder, ['a.dxstep.json']).stdout).toMatch(
    /mine \(.*clang version 22.*\n.*This is a recording/,
  );
});

test('compare gives a table of compilers', () => {
  writeFileSync(join(folder, 'a.hlsl'), shader);
  const compilers = ['--compiler', `old=${clang}`, '--compiler', `same=${replaying}`];
  const { status, stdout } = runCli(folder, ['compare', 'a.hlsl', '--stock', ...compilers]);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /built-in +LLVM 23.* valid +\d+\n +old .*\n +same .* valid +\d+ +the same +same +same\n/,
  );
  expect(stdout).toMatch(/built-in -> old\n(.*\n)* +operations: .*bufferStore 1 -> 0/);
});

test.each([
  [1, 'crash.hlsl', clang, '--crash'],
  [125, 'crash.hlsl', clang, '--crash=another'],
  [0, 'a.hlsl', replaying, '--invalid'],
  [125, 'a.hlsl', join(folder, 'not-built'), '--miscompile'],
  [255, 'a.hlsl', clang, '--nonsense'],
])('bisect exits with %i', (status, file, path, flag) => {
  expect(runCli(folder, ['bisect', file, `--compiler=${path}`, flag]).status).toBe(status);
});
