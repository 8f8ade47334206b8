// What another compiler needs to be given a request.

import type { RunOptions } from './run.ts';

export interface ResolvedOptions {
  /** As the built-in compiler would use them. The level is null unless it is given. */
  options: RunOptions;
  /** The options of DXC's that are not among `options.args`, each with its values. */
  others: string[][];
  /** Those of dxstep's own that only the built-in compiler can carry out. */
  builtInOnly: string[];
}
