// Finds, or else installs, the browsers that the tests drive.

import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findProgram, firstThatWorks, run } from '../toolchain/process.ts';
import { installWithApt } from './apt.ts';
import { packageProgram } from './root.ts';

export function findChromium(): string | undefined {
  return (
    process.env.DXSTEP_CHROMIUM ?? findProgram(['chromium', 'chromium-browser', 'google-chrome'])
  );
}

export function findFirefox(): string | undefined {
  return process.env.DXSTEP_FIREFOX ?? findProgram(['firefox-esr', 'firefox']);
}

/** WebKit's driver, if there is also a display server for it. */
export function findWebKit(): string | undefined {
  return findProgram(['Xvfb']) && findProgram(['WebKitWebDriver']);
}

export async function getBrowsers(): Promise<void> {
  if (!findChromium() && !existsSync(chromium.executablePath())) {
    await firstThatWorks('Chromium (DXSTEP_CHROMIUM names one)', {
      apt: () => installWithApt(['chromium']),
      Playwright: () => run(packageProgram('playwright'), ['install', 'chromium']),
    });
  }
  for (const [name, found, packages] of [
    ['Firefox', findFirefox(), ['firefox-esr']],
    ['WebKit', findWebKit(), ['webkit2gtk-driver', 'xvfb']],
  ] as const) {
    if (found) continue;
    await installWithApt([...packages]).catch((error: Error) =>
      console.error(`The test in ${name} is skipped: ${error.message}`),
    );
  }
}
