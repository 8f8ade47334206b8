// Links, drafts and history; a failed download; cancelling; embedding; and working offline.

import { serveSite } from './site.ts';
import {
  diffText,
  expect,
  finished,
  linkTo,
  noTimeLimit,
  open,
  paste,
  resultRow,
  sourceText,
  stepTitle,
  test,
} from './support.ts';

const shader = (name: string) => `RWBuffer<float> ${name};
[numthreads(1, 1, 1)] void main() { ${name}[0] = 1; }
`;

test('a draft survives a reload, an example, a link, Back, Forward and a second tab', async ({
  page,
  context,
}) => {
  await open(page, { source: shader('Sent') });
  await paste(page, shader('Mine'));
  await expect(page.locator('[data-pane=bindings]')).toContainText('Mine');
  await page.reload();
  await expect(sourceText(page)).toContainText('Mine');

  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('button', { name: 'A cbuffer, row by row' }).click();
  await expect(sourceText(page)).toContainText('cbuffer');
  await page.goto(await linkTo({ source: shader('Linked') }));
  await expect(sourceText(page)).toContainText('Linked');
  await page.goBack();
  await expect(sourceText(page)).toContainText('cbuffer');
  await page.goBack();
  await expect(sourceText(page)).toContainText('Mine');
  await page.goForward();
  await expect(sourceText(page)).toContainText('cbuffer');

  const second = await context.newPage();
  await second.goto('./');
  await expect(sourceText(second)).toContainText('Mine');
  await paste(second, shader('Other'));
  await expect(second).toHaveURL('./');
  await expect(second.locator('[data-pane=bindings]')).toContainText('Other');
  await second.close();
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(page.locator('.menu-row')).toHaveText([/Other/, /Mine/]);
});

test('links that are cut, stale, long or full of markup', async ({ page }) => {
  const noise = Array.from({ length: 900 }, (_, n) => `// ${(n * 2654435761) % 2 ** 32}\n`).join(
    '',
  );
  const link = await linkTo({ source: shader('Kept') + noise });
  await page.goto(link.slice(0, 3500));
  await expect(page.locator('.banners')).toContainText('cut short');
  await expect(page.locator('[data-pane=bindings]')).toContainText('Kept');

  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByText('too long for some chats')).toBeVisible();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as a file' }).click();
  expect((await saving).suggestedFilename()).toBe('test.dxstep.json');

  const markup = '<img src=x id=injected>';
  await open(page, {
    source: `#error ${markup}\n`,
    name: markup,
    args: ['-T', 'cs_6_0'],
    llvm: '22.1.0',
    digest: '0',
  });
  await expect(page.locator('.banners')).toContainText(/made with LLVM 22\.1\.0.*differs/);
  await expect(page.getByRole('list', { name: 'Diagnostics' })).toContainText(markup);
  await sourceText(page).getByText('error').hover();
  await expect(page.locator('.monaco-hover:visible')).toContainText(markup);
  await expect(page.locator('#injected')).toHaveCount(0);
});

test('an embedded page loads the engine when asked, retries, and can cancel', async ({ page }) => {
  let requests = 0;
  await page.route('**/engine-*.bin', (route) =>
    requests++ === 0 ? route.abort() : route.continue(),
  );
  const macros = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} M${n}\n`).join('');
  const link = await linkTo({
    source: `#define M0\n${macros}M40\n${shader('Out')}`,
    args: ['-T', 'cs_6_0'],
  });
  await page.goto(link.replace('./', './?embed'));
  await expect(sourceText(page)).toContainText('#define');
  expect(requests).toBe(0);

  await page.getByRole('button', { name: 'Load the compiler' }).click();
  await expect(page.locator('.step .notice.error')).toContainText('could not be loaded');
  await page.getByRole('button', { name: 'Try again' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('The run was cancelled.')).toBeVisible();
  await paste(page, shader('Out'));
  await finished(page, 'ok');
});

test("a run that needs the engine's second part says so if that cannot be had, and goes on once it can", async ({
  page,
}) => {
  let requests = 0;
  await page.route('**/rest-*.bin', (route) =>
    requests++ === 0 ? route.abort() : route.continue(),
  );
  const source = 'define void @kept() {\n  ret void\n}\n';
  await page.goto(await linkTo({ source, name: 'a.ll', args: ['--passes=asan'] }));
  await expect(page.locator('.step .notice.error')).toContainText('could not be loaded');
  await expect(sourceText(page)).toContainText('@kept');
  await paste(page, `; again\n${source}`);
  await finished(page, 'crash');
  expect(requests).toBe(2);
});

test('works offline after one visit, and a new release replaces the old one whole', async ({
  browser,
}) => {
  let release = 1;
  const site = await serveSite({
    edit(name, bytes) {
      if (name === 'index.html') return String(bytes).replace('<title>', `<title>${release} `);
      return name === 'sw.js'
        ? String(bytes).replace(/"index\.html",revision:"/, `$&${release}`)
        : bytes;
    },
  });
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  await context.addInitScript(noTimeLimit);
  const page = await context.newPage();
  await page.goto(site.url);
  await paste(page, shader('Mine'));
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  // Input that is left in the middle of its run would open without running.
  await expect(resultRow(page, 'Mine')).toBeVisible();
  await finished(page, 'ok');

  release = 2;
  await page.reload();
  await expect(page).toHaveTitle(/^1 /);
  await finished(page, 'ok');
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page).toHaveTitle(/^2 /);
  await finished(page, 'ok');

  site.close();
  await page.goto(`${site.url}?present`);
  await finished(page, 'ok');
  await expect(sourceText(page)).toContainText('Mine');
  await expect(stepTitle(page)).toHaveCSS('font-size', '20.7px');
  await context.close();
});

test('the opening example can be stepped before the engine is there, and an edit waits for it', async ({
  page,
}) => {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/engine-*.bin', (route) => released.then(() => route.continue()));
  await page.goto('./');
  await expect(diffText(page)).toContainText('handle');
  await expect(page.getByRole('progressbar', { name: 'Loading the compiler' })).toBeVisible();
  await expect(page.locator('[data-pane=bindings] tr', { hasText: 'Snow' })).toContainText('u0');
  await page.keyboard.press('n');
  await expect(stepTitle(page)).toHaveText('dxil-translate-metadata');
  await expect(page.locator('[data-shown^=dxil-translate-metadata]')).toBeVisible();

  await paste(page, shader('Mine'));
  await expect(page.locator('.status')).toHaveAttribute('data-status', 'running');
  release();
  await finished(page, 'ok');
  await expect(resultRow(page, 'Mine')).toBeVisible();
});
