// Builds the page in web/ into dist/, with relative URLs so that it works from any path.

import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

/** Writes a service worker that stores all the files of this build, and so never mixes two releases. */
function offline(): Plugin {
  return {
    name: 'dxstep-offline',
    // A folder that still holds the files of older builds is not one release.
    apply: ({ build }, { command }) => command === 'build' && build?.emptyOutDir !== false,
    async writeBundle({ dir = '' }): Promise<void> {
      const { generateSW } = await import('workbox-build');
      await generateSW({
        globDirectory: dir,
        globPatterns: ['**/*.{html,js,css,wasm,ttf,svg,webmanifest}'],
        swDest: `${dir}/sw.js`,
        maximumFileSizeToCacheInBytes: 2 ** 28,
        dontCacheBustURLsMatching: /^assets\//,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
        sourcemap: false,
      });
    },
  };
}

export default defineConfig({
  root: fileURLToPath(new URL('web', import.meta.url)),
  base: './',
  define: { DXSTEP_ENGINE_BYTES: statSync(new URL('engine/dxstep.wasm', import.meta.url)).size },
  plugins: [offline()],
  worker: { format: 'es' },
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    target: 'es2023',
    // These have light-dark(), which would otherwise be rewritten.
    cssTarget: ['chrome123', 'firefox125', 'safari17.5'],
    assetsInlineLimit: 0,
    rolldownOptions: { checks: { pluginTimings: false } },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
  },
});
