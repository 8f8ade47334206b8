// From an invalid result or a wrong value to its step, a small input and a report.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bugReport, compareRuns, execute, firstStep, lookForMiscompile } from '../../sdk/node.ts';
import { reduce, runOffloadTest, searchSteps } from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { compile, engine } from './support.ts';
import { diagonal, endless, profile, shader, sharedAtomic, sound } from './verdict-support.ts';

const request = (content: string, args = profile) => ({
  files: [{ name: 'a.hlsl', content }],
  args,
});
const [right, wrong] = [await compile(sound, profile), await compile(diagonal, profile)];

describe('reducing', () => {
  test('keeps a broken rule, and cuts the included files too', async () => {
    const {
      goal,
      text,
      request: reduced,
    } = await reduce(
      engine,
      {
        files: [
          { name: 'a.hlsl', content: '#include "all.h"\n' },
          {
            name: 'all.h',
            content: `#define Hits Tally\nint spare() { return 1; }\n${sharedAtomic}`,
          },
        ],
        args: profile,
      },
      { invalid: true },
    );
    expect(goal).toMatchObject({ kind: 'invalid', rule: 'BITCODE.VALID' });
    expect(reduced.files).toHaveLength(1);
    expect(text).toContain('InterlockedOr(Tally');
    expect(text).not.toMatch(/#include|spare|Out/);
  });

  test('keeps the guilty pass, and leaves nothing undefined', async () => {
    const source = diagonal.replace('Out[i] =', 'Out[i + 4] = 3;\nOut[i] =');
    const {
      goal,
      text,
      request: reduced,
    } = await reduce(engine, request(source), {
      miscompile: true,
    });
    expect(goal).toEqual({ kind: 'miscompile', pass: 'dxil-flatten-arrays' });
    expect(text).not.toContain('= 3');
    const run = await engine.compile(reduced, { lines: false });
    expect(await lookForMiscompile(run)).toMatchObject({ pass: 'dxil-flatten-arrays' });
    const { notes, buffers } = await execute(run, firstStep(run));
    expect([...notes, ...buffers.flatMap((buffer) => buffer.undefined)]).toEqual([]);
  });

  test('says so if there is nothing to keep', async () => {
    await expect(reduce(engine, request(sound), { invalid: true })).rejects.toThrow('is valid');
    await expect(reduce(engine, request(sound), { miscompile: true })).rejects.toThrow('No misc');
    await expect(reduce(engine, request(endless), { invalid: 'SM.NAME' })).rejects.toThrow(
      'It breaks FLOW.DEADLOOP',
    );
  });
});

describe('a report', () => {
  test('of a miscompile has the pass, both values and a test that --repair passes', async () => {
    const { markdown, miscompile } = await bugReport(wrong);
    expect(markdown).toContain('**miscompiled**');
    expect(markdown).toMatch(/`Out\[1\]` is `11` before `dxil-flatten-arrays`, and `\d+` after/);
    const { name, content } = miscompile!.test!;
    expect(markdown).toContain(content.trim());
    const files = [{ name, content }];
    expect((await runOffloadTest(engine, { files })).ok).toBe(false);
    expect((await runOffloadTest(engine, { files, args: ['--repair'] })).ok).toBe(true);
  });

  test("of a fault in Clang's first IR takes the right value from the repair", async () => {
    const source = shader('', 'int2 less = int2(0, 1) < int2(i, i + 2); Out[i] = less.y;');
    const { miscompile } = await bugReport(await compile(source, profile));
    expect(miscompile).toMatchObject({
      againstRepair: true,
      culprit: { pass: 'clang-codegen', before: '1' },
    });
  });

  test('of an invalid result has the rule, even from a run without lines', async () => {
    const { markdown } = await bugReport(
      await engine.compile(request(sharedAtomic), { lines: false }),
    );
    expect(markdown).toContain('**invalid**');
    expect(markdown).toMatch(/BITCODE.VALID[^]*atomicrmw[^]*brought in by: dxil-embed/);
  });

  test('of a right result says that it is valid', async () => {
    expect(await lookForMiscompile(right)).toBeNull();
    expect((await bugReport(right)).markdown).toContain('**valid**');
  });
});

test('the search gives the steps whose text holds something, and the line', () => {
  for (const text of ['alloca', '@dx.op.bufferStore', 'ret void', 'no such text']) {
    const found = searchSteps(right, text).flatMap(({ first, last }) => {
      expect(right.ir(first.step).split('\n')[first.line - 1]).toContain(text);
      return Array.from({ length: last.step - first.step + 1 }, (_, at) => first.step + at);
    });
    expect(found).toEqual(
      [...right.trace.steps.keys()].filter((at) => right.ir(at).includes(text)),
    );
  }
});

test('two results are the same if only the file and the hash differ', async () => {
  const twin = await compile(`// Another.\n${sound}`, [...profile, '--stock'], 'b.hlsl');
  expect(compareRuns(right, twin).same).toBe(true);
  expect(compareRuns(right, wrong).same).toBe(false);
});

describe('the command line', () => {
  const folder = temporaryFolder({
    'sound.hlsl': sound,
    'atomic.hlsl': sharedAtomic,
    'diagonal.hlsl': diagonal,
    'has.cjs': `const text = require('fs').readFileSync(process.argv[2], 'utf8');
      process.exit(Number(!text.includes('Kept')));`,
    'two.hlsl': 'int Kept;\nint Gone;\n',
  });
  writeFileSync(join(folder, 'sound.dxil'), right.container!);
  const dxstep = (line: string) => runCli(folder, line.split(' '));

  test('validates a container and a source', () => {
    expect(dxstep('validate sound.dxil')).toMatchObject({ status: 0, stdout: 'Verdict: valid\n' });
    const { status, stdout, stderr } = dxstep('validate atomic.hlsl');
    expect([status, stdout]).toEqual([1, 'Verdict: invalid\n']);
    expect(stderr).toMatch(/atomic.hlsl:4:\d+: invalid: .*\[BITCODE.VALID\]/);
  });

  test('fails on a defect under --strict', () => {
    const { status, stdout, stderr } = dxstep('diagonal.hlsl --strict');
    expect(status).toBe(1);
    expect(stdout).toContain('Verdict: miscompiled');
    expect(stderr).toContain('[flatten-arrays-index]');
  });

  test('compares two runs', () => {
    const { status, stdout } = dxstep('compare diagonal.hlsl -T cs_6_0 -- --repair');
    expect(status).toBe(1);
    expect(stdout).toMatch(/first: +miscompiled\nsecond: valid/);
  });

  test('searches the steps, and writes a report', () => {
    expect(dxstep('search sound.hlsl --text=@dx.op.').stdout).toContain('first: dxil-op-lower');
    expect(dxstep('report sound.dxil').stdout).toContain('### What happens');
  });

  test("reduces with the user's test", () => {
    const test = [`--test=${process.execPath}`, '--test-arg=has.cjs'];
    expect(runCli(folder, ['reduce', 'two.hlsl', ...test]).stdout.trim()).toBe('int Kept;');
  });
});
