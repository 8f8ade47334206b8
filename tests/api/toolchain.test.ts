// The routes to LLVM that need a server, against one on this machine.

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { makeOnce, recipe, recipeHash } from '../../toolchain/cache.ts';
import { download } from '../../toolchain/download.ts';
import { usePrebuilt } from '../../toolchain/llvm.ts';
import { findShortcomings } from '../../toolchain/machine.ts';
import { firstThatWorks, requireProgram } from '../../toolchain/process.ts';
import { describeProgress, runStage } from '../../toolchain/progress.ts';
import { digestSource, unpackRelease } from '../../toolchain/source.ts';

const folder = mkdtempSync(join(tmpdir(), 'dxstep-'));
const server = createServer((request, response) => {
  const path = join(folder, request.url!);
  if (existsSync(path)) response.end(readFileSync(path));
  else response.writeHead(404).end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

afterEach(() => vi.unstubAllEnvs());

function serveArchive(top: string, files: Record<string, string>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, top, name)), { recursive: true });
    writeFileSync(join(folder, top, name), content);
  }
  execFileSync('tar', ['-czf', `${top}.tar.gz`, top], { cwd: folder });
  return `http://127.0.0.1:${server.address().port}/${top}.tar.gz`;
}

test("LLVM's release is taken only if its sources have the pinned digest", async () => {
  const { folders, upstream } = recipe.sources;
  const names = [...folders, ...upstream.checked, 'lldb'].map((name) => [`${name}/a.cpp`, name]);
  const url = serveArchive(upstream.top, Object.fromEntries(names));
  const digest = await digestSource(join(folder, upstream.top));

  await unpackRelease(url, digest, join(folder, 'good'));
  expect(existsSync(join(folder, 'good/clang/lib/a.cpp'))).toBe(true);
  expect(existsSync(join(folder, 'good/lldb'))).toBe(false);
  await expect(unpackRelease(url, upstream.digest, join(folder, 'bad'))).rejects.toThrow(digest);
  await expect(unpackRelease(`${url}x`, digest, join(folder, 'none'))).rejects.toThrow('404');
});

test('a prebuilt archive is taken, from a URL or a file, only if it is of this recipe', async () => {
  const url = serveArchive('current', { 'recipe.txt': recipeHash(), 'lib/libLLVM.a': 'objects' });
  await usePrebuilt(url, join(folder, 'from-url'));
  await usePrebuilt(join(folder, 'current.tar.gz'), join(folder, 'from-file'));
  for (const place of ['from-url', 'from-file']) {
    expect(readFileSync(join(folder, place, 'lib/libLLVM.a'), 'utf8')).toBe('objects');
  }
  const stale = serveArchive('stale', { 'recipe.txt': '0123' });
  await expect(usePrebuilt(stale, join(folder, 'refused'))).rejects.toThrow('recipe 0123');
});

test('an interrupted step leaves nothing that passes for done', async () => {
  const path = join(folder, 'step');
  const interrupted = makeOnce(path, async (partial) => {
    writeFileSync(partial, 'half');
    throw new Error('interrupted');
  });
  await expect(interrupted).rejects.toThrow('interrupted');
  await makeOnce(path, async (partial) => writeFileSync(partial, 'whole'));
  await makeOnce(path, async (partial) => writeFileSync(partial, 'again'));
  expect(readFileSync(path, 'utf8')).toBe('whole');
});

test('a step that cannot be done names what is missing', async () => {
  const routes = {
    conda: async () => requireProgram(['mamba', 'conda'], 'for this', { PATH: folder }),
  };
  await expect(firstThatWorks('Emscripten', routes)).rejects.toThrow(
    'Could not get Emscripten. What was tried:\n  - conda: mamba or conda is needed for this',
  );
});

test('a download goes through HTTPS_PROXY', async () => {
  const here = `127.0.0.1:${server.address().port}`;
  const asked = once(server, 'connect').then(([request, socket]) => {
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    return request.url;
  });
  for (const name of ['no_proxy', 'NO_PROXY', 'https_proxy']) vi.stubEnv(name, undefined);
  vi.stubEnv('HTTPS_PROXY', `http://${here}`);
  await expect(download(`https://${here}/a`, join(folder, 'a'))).rejects.toThrow('be reached');
  expect(await asked).toBe(here);
});

test('all that a machine lacks is named at once', () => {
  expect(findShortcomings({ env: { PATH: folder, CC: 'cc' }, memory: 1e9, disk: 1e12 })).toEqual([
    'tar',
    'xz',
    'a C++ compiler',
    'micromamba, mamba or conda, or else cmake, ninja, python3',
    '3 GB of memory, and has 1.0',
  ]);
});

test('a stage says how long the whole build will still take', () => {
  const stage = { title: 'LLVM', rest: 0.5 };
  expect(describeProgress(stage, 0.05, 60)).toBe('LLVM: 5%');
  expect(describeProgress(stage, 0.25, 60)).toBe('LLVM: 25%, about 5 min left in all');
});

test('a stage that fails gives its messages, and keeps everything in the log', async () => {
  const log = join(folder, 'build.log');
  const script = 'console.log("[1/2] a.cpp\\na.cpp: error"); process.exitCode = 1';
  await expect(runStage(process.execPath, ['-e', script], { log })).rejects.toThrow(
    /^a.cpp: error\nnode failed/,
  );
  expect(readFileSync(log, 'utf8')).toBe('[1/2] a.cpp\na.cpp: error\n');
});
