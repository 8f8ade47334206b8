import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { encodeLink, quoteArguments, splitArguments } from '../../sdk/node.ts';
import { cli, runCli, temporaryFolder } from './cli-support.ts';

const shader = '#include "../out.h"\n[numthreads(1, 1, 1)] void main() { Out[0] = VALUE; }\n';
const header = 'RWBuffer<int> Out : register(u3);\n';
const folder = temporaryFolder({ 'src/a.hlsl': shader, 'out.h': header, 'src/args': '-DVALUE=1' });
symlinkSync('a.hlsl', join(folder, 'src/alias'));

const dxstep = (args: string[], input?: string) => runCli(join(folder, 'src'), args, input);

test('prints the steps and tables, and writes -Fo and -Fc', () => {
  const { status, stdout } = dxstep(['-D', 'VALUE=1', 'a.hlsl', '-Fo', 'a.dxil', '/Fca.ll']);
  expect(status).toBe(0);
  expect(stdout).toContain('inferred -T cs_6_6 ([numthreads] on main)');
  expect(stdout).toMatch(/backend +\+\d+ -\d+ +dxil-op-lower/);
  expect(stdout).toMatch(/Out +UAV +RWBuffer<int> +i32 +u3 +0 +1/);
  expect(readFileSync(join(folder, 'src/a.dxil'), 'latin1')).toMatch(/^DXBC/);
  expect(readFileSync(join(folder, 'src/a.ll'), 'utf8')).toContain('; Resource Bindings:');
});

test('prints the Trace of standard input, and exits with 1 on an error', () => {
  const { status, stdout } = dxstep(['-', '--json'], shader);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([{ file: '<stdin>', line: 2, column: 46 }]);
});

test.each([
  [['missing.hlsl'], /cannot read missing\.hlsl/],
  [['a.hlsl', '--frob'], /unknown argument: '--frob'/],
  [['--json'], /no input file/],
  ...['0', '-1', 'NaN'].map((limit) => [['a.hlsl', `--time-limit=${limit}`], /above 0/]),
])('exits with 2 on %j', (args, message) => {
  expect(dxstep(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test.each([
  ['-Fo ./a.hlsl', 'the input a.hlsl'],
  ['-Fc alias', 'the input a.hlsl'],
  ['-Fo x -Fc ../src/x', 'the output of -Fo'],
  ['-Fo x -Fh ../out.h', 'out.h'],
  ['-Fe args', 'the input args'],
])('refuses %s, and writes nothing', (options, victim) => {
  const { status, stderr } = dxstep(['a.hlsl', '@args', ...options.split(' ')]);
  expect(stderr).toMatch(new RegExp(`would overwrite .*${victim}`));
  expect(status).toBe(2);
  const texts = ['src/a.hlsl', 'out.h'].map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(texts).toEqual([shader, header]);
  expect(existsSync(join(folder, 'src/x'))).toBe(false);
});

test.runIf(existsSync('/dev/full'))('says that standard output is full', () => {
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const { status, stderr } = spawnSync(process.execPath, [cli, '--help'], {
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  expect(stderr).toMatch(/^dxstep: cannot write to standard output: .*no space left.*\n$/);
  expect(status).toBe(2);
});

test('exits with 3 past a limit', () => {
  const { status, stderr } = dxstep(['-'], ' '.repeat(9 * 2 ** 20));
  expect(status).toBe(3);
  expect(stderr).toContain('input size limit');
});

test('a link neither reads nor writes the disk', async () => {
  const files = [{ name: 'a.hlsl', content: shader }];
  const reading = dxstep([await encodeLink({ files, args: ['-DVALUE=1'] })]);
  expect(reading.stderr).toContain("'../out.h' file not found");

  files.push({ name: '../out.h', content: 'RWBuffer<int> Out;' });
  const writing = dxstep([await encodeLink({ files, args: ['-DVALUE=1', '-Fo', 'written'] })]);
  expect(writing.status).toBe(0);
  expect(existsSync(join(folder, 'src/written'))).toBe(false);
});

test('serves the site, and nothing beside it', async () => {
  const server = spawn(process.execPath, [cli, 'serve', '--port=0']);
  try {
    const address = /http:\S+/.exec(String(await once(server.stdout, 'data')))![0];
    expect(await (await fetch(address)).text()).toContain('dxstep');
    expect(await (await fetch(`${address}licenses.txt`)).text()).toContain('LLVM Exceptions');
    expect((await fetch(`${address}..%2fpackage.json`)).status).toBe(404);
    const fragment = `v1%3A${'A'.repeat(9000)}`;
    const mailed = await fetch(`${address}?embed%23${fragment}`, { redirect: 'manual' });
    expect(mailed.headers.get('Location')).toBe(`/?embed#${fragment}`);
  } finally {
    server.kill();
  }
});

test('quoted options split back into themselves', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a-= \'"\\$`\n;é') });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(splitArguments(quoteArguments(words))).toEqual(words);
    }),
    { seed: 1 },
  );
  expect(splitArguments('-I C:\\src -D "A=1 2"')).toEqual(['-I', 'C:\\src', '-D', 'A=1 2']);
});
