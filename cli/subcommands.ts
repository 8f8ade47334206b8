// The subcommands, in the order of `--help`.

import link from './commands/link.ts';
import linkCheck from './commands/link-check.ts';
import lit from './commands/lit.ts';
import reduce from './commands/reduce.ts';
import run from './commands/run.ts';
import serve from './commands/serve.ts';
import structs from './commands/structs.ts';
import type { Subcommand } from './invocation.ts';

export const subcommands = new Map<string, Subcommand>(
  Object.entries({ serve, link, lit, reduce, run, structs, 'link-check': linkCheck }),
);
