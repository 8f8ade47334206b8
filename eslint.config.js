import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default defineConfig(
  { ignores: ['build', 'dist', 'engine', 'lib', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['{toolchain,schema,scripts,wasm-bindings,sdk,cli,web}/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['scripts/*.js'], languageOptions: { globals: readonly('console', 'process', 'URL') } },
  {
    files: ['wasm-bindings/system.js'],
    languageOptions: {
      globals: readonly('addToLibrary', 'HEAPU8', 'HEAPU32', 'Module', 'UTF8ToString'),
    },
  },
);
