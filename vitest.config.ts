import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/api/**/*.test.ts'],
    // The files share one engine, which is slow to warm up.
    isolate: false,
    maxWorkers: 2,
    // Only a guard against hangs: speed is the benchmarks' business.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
