// The guards of `dxstep serve --compiler`, against a server that this file starts.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import type { Capture } from '../../sdk/node.ts';
import { cli, temporaryFolder } from './cli-support.ts';
import { clang, isAlive, llcVersion, shader, standIn } from './outside-support.ts';

const folder = temporaryFolder({ 'secret.h': '#error the secret was read' });
const secret = join(folder, 'secret.h');
const hangs = standIn(
  folder,
  'hangs',
  llcVersion,
  `sleep 600 & echo "$$ $! $PWD" > ${folder}/pids; wait`,
);
const compilers = ['--compiler', `clang=${clang}`, `--compiler=hangs=${hangs}`];
const server = spawn(process.execPath, [
  cli,
  'serve',
  '--port=0',
  '--time-limit=600',
  ...compilers,
]);
afterAll(() => void server.kill());
const address = new URL(/http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
const authorization = `Bearer ${address.searchParams.get('token')}`;

async function post(body: object, headers: object = { authorization }, signal?: AbortSignal) {
  const options = {
    host: '127.0.0.1',
    port: address.port,
    path: '/local/compile',
    method: 'POST',
    signal,
  };
  const sent = request({ ...options, headers: { ...headers } }).end(JSON.stringify(body));
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return {
    code: response.statusCode,
    ...((await json(response)) as Partial<Capture> & { error?: string }),
  };
}

const job = (text = shader, args: string[] = [], ...more: object[]) => ({
  compiler: 'clang',
  files: [{ name: 'src/a.hlsl', text }, ...more],
  args: ['-T', 'cs_6_6', '-fcgl', ...args],
});

test('it wants its token, its own Host and its own Origin', async () => {
  expect(
    await post(job(), { authorization, origin: `http://127.0.0.1:${address.port}` }),
  ).toMatchObject({ code: 200, status: 'ok' });
  for (const [code, headers] of [
    [401, {}],
    [401, { authorization: `${authorization.slice(0, -2)}..` }],
    [403, { authorization, host: `other.test:${address.port}` }],
    [403, { authorization, origin: 'http://other.test' }],
    [403, { authorization, origin: 'null' }],
  ] as const)
    expect((await post(job(), headers)).code).toBe(code);
});

test('it runs only the compilers that it was started with', async () => {
  expect((await post({ ...job(), compiler: clang })).code).toBe(404);
  expect((await post({ compiler: 'clang', files: 7 })).code).toBe(400);
});

test.each([
  [['-Xclang', '-load', '-Xclang', 'plugin.so']],
  [['-mllvm', '-info-output-file=out']],
  [['-I', folder]],
  [['-I../..']],
  [['-E', `@${secret}`]],
  [['-D', `A\n#include "${secret}"`]],
  [['--config=a.cfg']],
  [['-Wl,-o,out']],
])('the options %j are refused', async (args) => {
  expect((await post(job(shader, args))).code).toBe(400);
});

test('so are those of a RUN line, and IR for another target', async () => {
  const text = `// RUN: %clang_dxc -T cs_6_6 -I ${folder} %s\n${shader}`;
  expect((await post(job(text))).error).toContain('is not given to a local compiler');
  const files = [{ name: 'a.ll', text: 'target triple = "x86_64"\ndefine void @f() { ret void }' }];
  expect((await post({ compiler: 'hangs', files })).error).toContain('the triple x86_64');
});

test('no shell reads the options, and no file is written outside', async () => {
  const outside = { name: `${'../'.repeat(20)}${folder}/written`, text: '' };
  const defined = ['-D', `A=$(touch ${folder}/touched)`];
  expect(
    (await post(job(shader, defined, outside, { name: `${folder}/written`, text: '' }))).status,
  ).toBe('ok');
  expect(['written', 'touched'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
});

test('includes find the files given, and no others', async () => {
  const header = {
    name: 'lib/factor.h',
    text: '#define FACTOR 3\n#if 0\n#include "../../host.h"\n#endif',
  };
  const text = `#include <factor.h>\n#include "..\\lib\\Factor.h"\n${shader.replace('41', 'FACTOR')}`;
  expect((await post(job(text, ['-I', 'lib'], header))).status).toBe('ok');

  const ways = [
    `#include "${secret}"`,
    `#include <${'../'.repeat(20)}${secret}>`,
    `#define PATH "${secret}"\n#include PATH`,
    `# /*\n*/ inc\\\nlude "${secret}"`,
    `#\\u00a0include_next "${secret}"`,
    `#import "${secret}"`,
    `#include "inner.h"`,
  ];
  const inner = { name: 'src/inner.h', text: `\uFEFF#include "${secret}"` };
  const { status, diagnostics = [] } = await post(job([...ways, shader].join('\n'), [], inner));
  expect(status).toBe('error');
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ message }) => message.split(',')[0])).toEqual(
    ways.map(() => 'a local compiler reads only the files given'),
  );
});

test('a cancelled compiler is ended with its children, and its folder removed', async () => {
  const controller = new AbortController();
  const files = [{ name: 'a.ll', text: 'define void @f() { ret void }' }];
  const answer = post({ compiler: 'hangs', files }, undefined, controller.signal).catch(
    () => 'cancelled',
  );
  const patiently = { timeout: 60_000 };
  const read = () => readFileSync(join(folder, 'pids'), 'utf8');
  await expect.poll(read, patiently).toMatch(/\n$/);
  const [parent, child, place = ''] = read().trim().split(' ');
  const left = () => [isAlive(Number(parent)), isAlive(Number(child)), existsSync(place)];
  expect(left()).toEqual([true, true, true]);
  controller.abort();
  expect(await answer).toBe('cancelled');
  await expect.poll(left, patiently).toEqual([false, false, false]);
});
