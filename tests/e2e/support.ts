// What the browser tests share. Any test fails on an uncaught error, a CSP violation or a request to another origin.

import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { encodeLink, type LinkState } from '../../sdk/link/index.ts';
import { serveSite, type Site } from './site.ts';

export { expect };

/** A script for the page, so that no test depends on how busy the machine is. */
export const noTimeLimit = `location.protocol === 'http:' && localStorage.setItem('dxstep:time-limit', '600')`;

export const test = base.extend<{ faults: void }, { site: Site }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site.url),
  faults: [
    async ({ context, site }, use) => {
      await context.addInitScript(noTimeLimit);
      const faults: string[] = [];
      const { origin } = new URL(site.url);
      context.on('weberror', (error) => faults.push(String(error.error().stack)));
      context.on('console', (line) => {
        if (/Content.Security.Policy/.test(line.text())) faults.push(line.text());
      });
      context.on('request', (request) => {
        const url = new URL(request.url());
        if (url.protocol !== 'data:' && url.origin !== origin)
          faults.push(`request to ${url.href}`);
      });
      await use();
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export type Opening = Partial<LinkState> & { source?: string | Uint8Array; name?: string };

/** A relative link. `files` come after `source`. */
export function linkTo({
  source,
  name = 'test.hlsl',
  files = [],
  args = [],
  ...rest
}: Opening): Promise<string> {
  const main = source === undefined ? [] : [{ name, content: source }];
  return encodeLink({ files: [...main, ...files], args, ...rest }, './');
}

export async function open(page: Page, opening: Opening): Promise<void> {
  const link = await linkTo(opening);
  // A page that is already open takes a moment to read the link, and shows its old run until then.
  const stale = await page.$('[data-pane]');
  await page.goto(link);
  await stale?.waitForElementState('hidden', { timeout: 2000 }).catch(() => undefined);
  await finished(page);
}

/** Waits until the run has ended, with `status` if that is given. */
export async function finished(page: Page, status?: string): Promise<void> {
  const wanted = status ?? /^(ok|error|crash|limit)$/;
  await expect(page.locator('.status')).toHaveAttribute('data-status', wanted, { timeout: 90_000 });
}

export async function showPane(page: Page, id: string): Promise<Locator> {
  const pane = page.locator(`[data-pane="${id}"]`);
  await page.locator(`[data-panes~="${id}"]`).click();
  await expect(page.locator(`[data-panes~="${id}"]`)).toHaveAttribute('aria-current', 'true');
  const opener = page.locator(`[data-opens~="${id}"]`);
  if ((await opener.count()) === 0) await page.getByRole('button', { name: 'More panes' }).click();
  await opener.click();
  await expect(pane).toBeVisible();
  return pane;
}

/** Selects the first step of a pass, whether it changed anything or not. */
export async function selectStep(page: Page, pass: string): Promise<void> {
  const search = page.getByLabel('Search passes');
  if (!(await search.isVisible())) await showPane(page, 'bindings');
  await search.fill(pass);
  await page.locator(`[data-pass="${pass}"]`).first().click();
  await search.fill('');
  await expect(stepTitle(page)).toHaveText(pass);
}

/** Examples and lessons open in the plain form, and a paste over one keeps it. */
export async function showExactIR(page: Page): Promise<void> {
  for (const toggle of await page.locator('[aria-keyshortcuts=x][aria-pressed=true]').all())
    await toggle.click();
}

/** A resource's row in Result, where a pasted or opened shader starts. */
export const resultRow = (page: Page, name: string): Locator =>
  page.locator(`[data-pane=result] [data-resource="${name}"]`);

export const stepTitle = (page: Page): Locator => page.locator('.step-title');

/** Monaco draws only the lines that are in sight. */
export const sourceText = (page: Page): Locator => page.locator('[data-editor=source] .view-lines');
export const diffText = (page: Page): Locator =>
  page.locator('[data-editor=diff] .editor.modified');

/** Pastes over all the text in the source editor. */
export async function paste(page: Page, text: string): Promise<void> {
  await sourceText(page).click({ position: { x: 2, y: 2 } });
  await page.keyboard.press('ControlOrMeta+a');
  await page.evaluate((pasted) => {
    const event = new ClipboardEvent('paste', {
      clipboardData: new DataTransfer(),
      bubbles: true,
      cancelable: true,
    });
    event.clipboardData?.setData('text/plain', pasted);
    document.activeElement?.dispatchEvent(event);
  }, text);
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target.join(' ')}: ${failureSummary}`),
  );
  expect(found).toEqual([]);
}

/** The JSON of each draft, the oldest first. */
export function drafts(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const saved = (json: string) => (JSON.parse(json) as { saved: number }).saved;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith('dxstep:draft:'));
    return keys.map((key) => localStorage.getItem(key)!).sort((a, b) => saved(a) - saved(b));
  });
}

export async function pickFiles(page: Page, files: Record<string, string | Buffer>): Promise<void> {
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open files' }).click();
  const mimeType = 'application/octet-stream';
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, content]) => ({
      name,
      mimeType,
      buffer: Buffer.from(content),
    })),
  );
}

export async function sharedLink(page: Page): Promise<string> {
  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.keyboard.press('Escape');
  return link;
}
