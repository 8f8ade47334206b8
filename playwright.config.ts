// The browser tests. They run against dist/, served from a sub-path with no special headers.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { defineConfig } from '@playwright/test';

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}

// Without one of these, Playwright uses its own Chromium.
const chromium =
  process.env.DXSTEP_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
const firefox = process.env.DXSTEP_FIREFOX ?? onPath('firefox-esr', 'firefox');

export default defineConfig({
  testDir: 'tests/e2e',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { viewport: { width: 1440, height: 900 } },
  projects: [
    {
      name: 'chromium',
      use: { serviceWorkers: 'block', launchOptions: { executablePath: chromium } },
    },
    // An installed Firefox, driven over WebDriver BiDi.
    ...(firefox
      ? [
          {
            name: 'firefox',
            grep: /@firefox/,
            use: {
              browserName: 'firefox' as const,
              channel: 'moz-firefox',
              launchOptions: { executablePath: firefox },
            },
          },
        ]
      : []),
  ],
});
