// The subcommands, in the order of `--help`.

import bisect from './commands/bisect.ts';
import compare from './commands/compare.ts';
import link from './commands/link.ts';
import linkCheck from './commands/link-check.ts';
import lit from './commands/lit.ts';
import reduce from './commands/reduce.ts';
import render from './commands/render.ts';
import report from './commands/report.ts';
import run from './commands/run.ts';
import search from './commands/search.ts';
import serve from './commands/serve.ts';
import structs from './commands/structs.ts';
import validate from './commands/validate.ts';
import type { Subcommand } from './invocation.ts';

export const subcommands = new Map<string, Subcommand>(
  Object.entries({
    serve,
    validate,
    link,
    lit,
    search,
    compare,
    bisect,
    reduce,
    report,
    run,
    render,
    structs,
    'link-check': linkCheck,
  }),
);

/** Makes `-o PATH` into `--output=PATH`, for a subcommand that has that option. */
export function spellOutput(words: string[]): string[] {
  const flags = Object.keys(subcommands.get(words[0] ?? '')?.flags ?? {});
  const at = flags.some((flag) => flag.startsWith('output=')) ? words.indexOf('-o') : -1;
  return at < 0 ? words : words.toSpliced(at, 2, `--output=${words[at + 1] ?? ''}`);
}
