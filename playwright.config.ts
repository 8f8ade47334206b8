// The browser tests. They run against dist/, served from a sub-path with no special headers.

import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/browsers.ts';

// The workers speak to Firefox over a WebSocket, which Node 20 has behind a flag.
if (!('WebSocket' in globalThis)) {
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --experimental-websocket`;
}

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
      testIgnore: 'browsers.spec.ts',
      use: {
        serviceWorkers: 'block',
        launchOptions: {
          // Without one, Playwright uses its own.
          executablePath: findChromium(),
          // A test is over before optimizing the engine's code could pay.
          args: ['--js-flags=--liftoff-only'],
        },
      },
    },
    { name: 'others', testMatch: 'browsers.spec.ts' },
  ],
});
