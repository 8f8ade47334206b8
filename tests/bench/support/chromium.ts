// What the benchmarks in Chromium share.

import { chromium, type Browser } from '@playwright/test';
import { findChromium, getBrowsers } from '../../../scripts/browsers.ts';

export async function launch(args: string[] = []): Promise<Browser> {
  await getBrowsers();
  return chromium.launch({ executablePath: findChromium(), args });
}

export function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
}

export const round = (value: number, digits = 0): number => Number(value.toFixed(digits));
