// All that needs Monaco. load.ts says when it is downloaded.

// First, since Monaco takes no more features once it has been called.
import './monaco.ts';
import './completion.ts';

export { mountDiff } from './diff.ts';
export { mountSource } from './source.ts';
export { hoversAt } from './places.ts';
