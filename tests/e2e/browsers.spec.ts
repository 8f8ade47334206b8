// One scenario in Firefox and in WebKit: paste, step, read, share, copy, and embed in a page of another site.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test as base, expect } from '@playwright/test';
import { findFirefox, findWebKit } from '../../scripts/browsers.ts';
import { control, enter, tab, type Defer, type Driver } from './browsers/driver.ts';
import { launchFirefox } from './browsers/firefox.ts';
import { launchWebKit } from './browsers/webkit.ts';
import { serveSite } from './site.ts';
import { noTimeLimit } from './support.ts';

const shader = `RWStructuredBuffer<float> Sums : register(u0);
RWBuffer<float> Loose;
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { Loose[id] = Sums[id]; }
`;

/** Runs before the page's own code. */
const prologue = `
  try { ${noTimeLimit} } catch {}
  self.faults = [];
  addEventListener('error', ({ error }) => error && faults.push(error.message + error.stack));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(reason + reason?.stack));
  addEventListener('securitypolicyviolation', ({ blockedURI }) => faults.push('CSP: ' + blockedURI));
`;

const test = base.extend<{ defer: Defer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  defer: async ({}, use) => {
    const ends: Parameters<Defer>[0][] = [];
    await use((end) => ends.unshift(end));
    for (const end of ends) await end();
  },
});

/** What a user does, by keyboard, so that nothing depends on where an element lies at that moment. */
function userOf(driver: Driver) {
  const find = (selector: string, text = '') =>
    `[...document.querySelectorAll(${JSON.stringify(selector)})].find((one) => one.textContent.includes(${JSON.stringify(text)}))`;
  const read = async (selector: string, property = 'textContent') =>
    String(await driver.evaluate(`${find(selector)}?.${property} ?? ''`));
  const sees = (selector: string, text: string, property?: string) =>
    expect.poll(() => read(selector, property), { timeout: 180_000 }).toContain(text);
  const focus = (selector: string, text?: string) =>
    expect
      .poll(() =>
        driver.evaluate(
          `((one) => (one?.focus(), one === document.activeElement))(${find(selector, text)})`,
        ),
      )
      .toBe(true);
  const push = async (selector: string, text?: string) => {
    await focus(selector, text);
    await driver.press(enter);
  };
  /** Presses a shortcut in a field that holds `text`, all selected, and returns what it holds then. */
  const inField = async (text: string, key: string) => {
    await driver.evaluate(
      `void Object.assign(document.body.appendChild(document.createElement('textarea')), { id: 'field', value: ${JSON.stringify(text)} })`,
    );
    await focus('#field');
    await driver.press(control, 'a');
    await driver.press(control, key);
    const value = await read('#field', 'value');
    await driver.evaluate(`${find('#field')}.remove()`);
    return value;
  };
  const clipboardWith = async (part: string) => {
    let text = '';
    await expect.poll(async () => (text = await inField('', 'v'))).toContain(part);
    return text;
  };
  const copy = (text: string) =>
    expect.poll(() => inField(text, 'c').then(() => inField('', 'v'))).toBe(text);
  const faults = () => driver.evaluate(`faults.join('\\n')`);
  return { read, sees, focus, push, copy, clipboardWith, faults };
}

const browsers = [
  { name: 'Firefox', program: findFirefox(), launch: launchFirefox },
  { name: 'WebKit', program: findWebKit(), launch: launchWebKit },
];

for (const { name, program, launch } of browsers) {
  test(`paste, step, read, share, copy and embed in ${name}`, async ({ defer }) => {
    test.skip(!program, `${name} is not installed`);
    // The engine starts three times.
    test.slow();
    const home = await mkdtemp(path.join(tmpdir(), 'dxstep-browser-'));
    defer(() => rm(home, { recursive: true, force: true, maxRetries: 10 }).catch(() => undefined));
    const site = await serveSite({
      edit: (file, bytes) =>
        /^assets\/index-.*\.js$/.test(file) ? prologue + String(bytes) : bytes,
    });
    defer(async () => site.close());
    const driver = await launch(program ?? '', home, defer);
    const { read, sees, focus, push, copy, clipboardWith, faults } = userOf(driver);

    await test.step('the main job', async () => {
      await driver.open(site.url);
      await sees('.step-title', 'dxil-resource-implicit-binding');
      await sees('[data-editor=source] .view-lines', 'numthreads');
      await copy(shader);
      await focus('[data-editor=source] [role=textbox]');
      await driver.press(control, 'a');
      await driver.press(control, 'v');
      await sees('[data-pane=result]', 'Loose');
      await sees('.status', 'ok', 'dataset.status');

      await push('[data-panes~=bindings]');
      await driver.evaluate(
        `document.querySelector('[data-pass=dxil-resource-implicit-binding]').click()`,
      );
      await sees('[data-editor=diff] .editor.modified', 'handle');
      await sees('[data-binding=Loose]', 'u1');
      await sees('[data-pane=flags]', 'RawAndStructuredBuffers');
      await focus('.pass-list');
      await driver.press('n');
      await sees('.step-title', 'dxil-translate-metadata');
    });

    const showsTheShared = async () => {
      await sees('.step-title', 'dxil-translate-metadata');
      await sees('[data-binding=Loose]', 'u1');
      expect(await read('.banners')).toBe('');
    };

    const embed = await test.step('a link, and Copy', async () => {
      await push('button[aria-label=Share]');
      await sees('.menu [role=status]', 'Link copied');
      const link = await clipboardWith('#v1:');
      await push('.menu button', 'Copy embed code');
      const code = await clipboardWith('<iframe');
      expect(await faults()).toBe('');

      await driver.open(link);
      await showsTheShared();
      expect(await faults()).toBe('');
      return code;
    });

    await test.step('an embed', async () => {
      await writeFile(path.join(home, 'index.html'), `<!doctype html>${embed}`);
      const host = await serveSite({ folder: home });
      defer(async () => host.close());
      await driver.open(host.url.replace('127.0.0.1', 'localhost'), true);
      // WebKit lets a frame of another site move the focus only once the user has been in it.
      await sees('.step', 'Load the compiler');
      await driver.press(tab);
      await push('button', 'Load the compiler');
      await showsTheShared();

      await push('[data-panes~=report]');
      await push('[data-opens=report]');
      await push('button', 'Copy bug report');
      await clipboardWith('Loose[id]');
      expect(await faults()).toBe('');
    });
  });
}
