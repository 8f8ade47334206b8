// The main job in Firefox: paste, step, read the diff and the tables, and open the shared link in a new tab.

import { expect, test } from '@playwright/test';
import { findFirefox } from '../../scripts/browsers.ts';
import { control, launchFirefox } from './firefox.ts';
import { serveSite } from './site.ts';
import { noTimeLimit } from './support.ts';

const shader = `RWStructuredBuffer<float> Sums : register(u0);
RWBuffer<float> Loose;
[numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { Loose[id] = Sums[id]; }
`;

test('paste, step, read and share in Firefox', async () => {
  const program = findFirefox();
  test.skip(!program, 'Firefox is not installed');
  const site = await serveSite();
  const firefox = await launchFirefox(program ?? '');
  const element = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;
  const read = (selector: string, property = 'textContent') =>
    firefox.evaluate(`${element(selector)}?.${property} ?? ''`);
  const sees = (selector: string, text: string, property?: string) =>
    expect.poll(() => read(selector, property), { timeout: 240_000 }).toContain(text);

  try {
    await firefox.open(site.url, noTimeLimit);
    await sees('.step-title', 'dxil-resource-implicit-binding');
    await sees('[data-editor=source] .view-lines', 'numthreads');

    await firefox.evaluate(`{
      const area = document.body.appendChild(document.createElement('textarea'));
      area.value = ${JSON.stringify(shader)};
      area.focus();
      area.select();
    }`);
    await firefox.press(control, 'c');
    await firefox.evaluate('document.activeElement.remove()');
    await firefox.evaluate(`${element('[data-editor=source] [role=textbox]')}.focus()`);
    await firefox.press(control, 'a');
    await firefox.press(control, 'v');
    await sees('[data-pane=bindings]', 'Loose');

    await firefox.evaluate(`${element('[data-pass=dxil-resource-implicit-binding]')}.click()`);
    await firefox.evaluate(`${element('.pass-list')}.focus()`);
    await sees('[data-editor=diff] .modified', 'handlefrombinding');
    await sees('[data-pane=bindings]', 'u1');
    await sees('[data-pane=flags]', 'RawAndStructuredBuffers');
    await firefox.press('n');
    await sees('.step-title', 'dxil-translate-metadata');

    await firefox.evaluate(`${element('button[aria-label=Share]')}.click()`);
    await sees('[aria-label=Link]', '#v1:', 'value');
    await firefox.open(String(await read('[aria-label=Link]', 'value')), noTimeLimit);
    await sees('.step-title', 'dxil-translate-metadata');
    await sees('[data-pane=bindings]', 'Loose');
    expect(await read('.banners')).toBe('');
    expect(firefox.errors).toEqual([]);
  } finally {
    await firefox.close();
    site.close();
  }
});
