// The page with the compilers of `dxstep serve`, and recordings of their runs.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from '@playwright/test';
import { decodeLink } from '../../sdk/link/index.ts';
import { root } from '../../scripts/root.ts';
import { clang, shader } from '../api/outside-support.ts';
import {
  diffText,
  expect,
  expectAccessible,
  finished,
  linkTo,
  noTimeLimit,
  paste,
  sharedLink,
  showPane,
} from './support.ts';

test('a local compiler is chosen, followed, compared and sent as a recording', async ({
  page,
  context,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'dxstep-'));
  const build = (factor: number) =>
    writeFileSync(join(folder, 'clang'), `#!/bin/sh\nexec ${clang} "$@" -DOWN=${factor}\n`, {
      mode: 0o755,
    });
  build(43);
  const words = [
    'serve',
    '--port=0',
    '--time-limit=600',
    '--compiler',
    `trunk=${join(folder, 'clang')}`,
  ];
  const server = spawn(process.execPath, [join(root, 'lib/cli.js'), ...words]);
  try {
    const address = new URL(/http\S+/.exec(String(await once(server.stdout, 'data')))![0]);
    let compiled = 0;
    page.on('request', (request) => (compiled += Number(request.url().endsWith('/local/compile'))));
    await context.addInitScript(noTimeLimit);
    const source = `#ifndef OWN\n#define OWN 41\n#endif\n${shader.replace('41', 'OWN')}`;
    const link = await linkTo({ source, step: 'milestone:first', plain: true });
    await page.goto(address.href + link.slice(2));
    await finished(page, 'ok');
    expect([compiled, page.url().includes('token')]).toEqual([0, false]);

    const menu = page.getByLabel('Compiler');
    await menu.selectOption('trunk');
    await expect(diffText(page)).toContainText(', 43');
    build(47);
    await expect(diffText(page)).toContainText(', 47');

    const pane = await showPane(page, 'compare');
    await pane.getByRole('button', { name: 'Compare with the built-in LLVM' }).click();
    await expect(pane.locator('[data-values]')).toContainText('from 41 to 47');
    await expectAccessible(page);
    await pane.getByRole('button', { name: 'Stop comparing' }).click();

    const sent = await sharedLink(page);
    expect(sent + JSON.stringify(await decodeLink(sent))).not.toContain(
      address.searchParams.get('token'),
    );
    compiled = 0;
    await page.goto(sent);
    await expect(page.locator('.notices')).toContainText('This is a recording of trunk');
    await expect(diffText(page)).toContainText(', 47');
    await paste(page, shader.replace('41', '53'));
    await expect(menu).toHaveValue('built-in');
    await expect(page.locator('.status')).toContainText('Valid');
    expect(compiled).toBe(0);
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
