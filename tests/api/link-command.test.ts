// `dxstep link`.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { decodeLink, decodeStateFile, linkRequest, senderWarning } from '../../sdk/link/index.ts';
import { engine } from './support.ts';

const cli = fileURLToPath(new URL('../../lib/cli.js', import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), 'dxstep-link-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, text: string) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

const link = (...args: string[]) =>
  execFileSync(process.execPath, [cli, 'link', '--time-limit=600', ...args], { encoding: 'utf8' });
const main = '[numthreads(1, 1, 1)] void main() { Out[0] = VALUE; }\n';

test('a link carries the includes, without the folders above them, and gives the same result', async () => {
  write('game/include/out.hlsli', 'RWBuffer<float> Out;\n');
  write('game/shaders/value.hlsli', '#define VALUE 2\n');
  const file = write(
    'game/shaders/a.hlsl',
    `#include "out.hlsli"\n#include "value.hlsli"\n${main}`,
  );
  const printed = link(
    file,
    '-T',
    'cs_6_0',
    '-I',
    path.join(folder, 'game/include'),
    '--step=dxil-op-lower',
  );
  expect(printed).toMatch(/^http:\/\/localhost:4173\/#v1:[\w-]+\n$/);

  const state = await decodeLink(printed);
  expect(state.files.map(({ name }) => name)).toEqual([
    'shaders/a.hlsl',
    'include/out.hlsli',
    'shaders/value.hlsli',
  ]);
  expect(state).toMatchObject({ args: ['-T', 'cs_6_0', '-I', 'include'], step: 'dxil-op-lower' });
  const run = await engine.compile(linkRequest(state));
  expect(run.trace.status).toBe('ok');
  expect(senderWarning(state, run)).toBeUndefined();
  expect(senderWarning({ ...state, digest: '0' }, run)).toMatch(/differs/);

  expect(decodeStateFile(link(printed.trim(), '--file'))).toEqual(state);
});

test('an include that climbs out of its folder and back keeps that folder', async () => {
  write('climb/all.hlsli', 'RWBuffer<float> Out;\n#define VALUE 2\n');
  const file = write('climb/a.hlsl', `#include "../climb/all.hlsli"\n${main}`);
  const printed = link(file, '-T', 'cs_6_0', '--base=https://example.org/dx/');
  expect(printed).toMatch(/^https:\/\/example\.org\/dx\/#v1:/);
  const { files } = await decodeLink(printed);
  expect(files.map(({ name }) => name)).toEqual(['climb/a.hlsl', 'climb/all.hlsli']);
});
