// All that needs Monaco. It is loaded after the first paint, while the engine downloads.

export { mountDiff } from './diff.ts';
export { mountSource } from './source.ts';
