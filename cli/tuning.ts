// V8's defaults suit a page that stays open. In a short process, checking all of the wasm file and
// optimizing every warm function cost more than the run.

import { setFlagsFromString } from 'node:v8';

export function tuneForShortProcess(): void {
  setFlagsFromString('--wasm-lazy-validation');
  setFlagsFromString('--wasm-tiering-budget=60000000');
}
