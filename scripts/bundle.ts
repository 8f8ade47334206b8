// Bundles the JS API and the CLI into lib/.

import { join } from 'node:path';
import { build, type BuildOptions } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { root } from './root.ts';

const common = {
  absWorkingDir: root,
  outdir: join(root, 'lib'),
  bundle: true,
  format: 'esm',
  target: 'es2023',
  external: ['#engine'],
  define: { DXSTEP_VERSION: JSON.stringify(manifest.version) },
  logLevel: 'warning',
} satisfies BuildOptions;

export async function bundle(): Promise<void> {
  await Promise.all([
    build({
      ...common,
      platform: 'node',
      entryPoints: { node: 'sdk/node.ts', 'node-worker': 'wasm-bindings/worker/node-worker.ts' },
    }),
    build({
      ...common,
      platform: 'node',
      entryPoints: { cli: 'cli/main.ts' },
      banner: { js: '#!/usr/bin/env node' },
    }),
    build({
      ...common,
      entryPoints: {
        browser: 'sdk/browser.ts',
        'worker/browser-worker': 'sdk/worker/browser-worker.ts',
      },
    }),
  ]);
}
