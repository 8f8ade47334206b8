// All that needs Monaco. load.ts says when it is downloaded.

export { mountDiff } from './diff.ts';
export { mountSource } from './source.ts';
