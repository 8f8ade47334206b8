// Builds the page in web/ into dist/, with relative URLs so that it works from any path.

import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

// A host might announce a ".br" file as encoded, and the browser would then decode it first.
const engineFiles: Record<string, string> = {
  'dxstep.wasm': 'assets/engine-[hash].bin',
  'first.wasm': 'assets/engine-[hash].bin',
  'rest.wasm': 'assets/rest-[hash].bin',
};

const assetFileNames = ({ names: [name = ''] }: { names: string[] }): string =>
  engineFiles[name] ?? 'assets/[name]-[hash][extname]';

/** Most hosts compress wasm poorly or not at all, so the site holds the engine with Brotli. */
function packEngine(quality: number): Plugin {
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return {
    name: 'dxstep-pack-engine',
    async generateBundle(_, files): Promise<void> {
      const packed = Object.entries(files).map(async ([path, file]) => {
        if (file.type !== 'asset' || !path.endsWith('.bin')) return;
        // The package refers to the whole engine, and the page has it in parts.
        if (file.names.every((name) => name === 'dxstep.wasm')) delete files[path];
        else file.source = await promisify(brotliCompress)(file.source, { params });
      });
      await Promise.all(packed);
    },
  };
}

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
        globPatterns: ['**/*.{html,js,json,css,bin,wasm,ttf,svg,webmanifest}'],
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

export default defineConfig(({ mode }) => ({
  root: fileURLToPath(new URL('web', import.meta.url)),
  base: './',
  // The best quality takes minutes.
  plugins: [packEngine(mode === 'release' ? 11 : 4), offline()],
  worker: { format: 'es', rolldownOptions: { output: { assetFileNames } } },
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    target: 'es2023',
    // These have light-dark(), which would otherwise be rewritten.
    cssTarget: ['chrome123', 'firefox125', 'safari17.5'],
    assetsInlineLimit: 0,
    rolldownOptions: { checks: { pluginTimings: false }, output: { assetFileNames } },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 4000,
  },
}));
