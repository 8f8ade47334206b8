// The browser tests. They run against dist/, served from a sub-path with no special headers.

import { defineConfig } from '@playwright/test';
import { findChromium, findFirefox } from './scripts/browsers.ts';

// Without one, Playwright uses its own Chromium.
const chromium = findChromium();
const firefox = findFirefox();

export default defineConfig({
  testDir: 'tests/e2e',
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { viewport: { width: 1440, height: 900 } },
  projects: [
    {
      name: 'chromium',
      use: {
        serviceWorkers: 'block',
        // A test is over before optimizing the engine's code could pay.
        launchOptions: { executablePath: chromium, args: ['--js-flags=--liftoff-only'] },
      },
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
