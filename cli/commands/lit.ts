// `dxstep lit FILE`: runs a lit test as its RUN lines say.

import { buildTools, exitCode, formatLitResult, runLit } from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';

const lit: Subcommand = {
  summary: 'Run a lit test as its RUN lines say',
  flags: {
    'run-line=N': 'Judge only the Nth',
    'tools=DIR': 'Use the clang, opt, llc and so on of this build folder',
  },
  compilers: 'none',
  async run({ engine, request, json, flags, link }): Promise<number> {
    const only = flags.has('run-line') ? Number(flags.get('run-line')) : undefined;
    const folder = flags.get('tools');
    if (folder !== undefined && link)
      throw new UsageError(
        "a link's RUN lines could ask anything of local tools; save the test, read it, and run that file",
      );
    const tools = folder === undefined ? undefined : buildTools(folder);
    const result = await runLit(engine, request, { only, tools });
    process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : formatLitResult(result));
    if (result.verdict === 'limit') return exitCode.limit;
    return result.ok ? exitCode.ok : exitCode.error;
  },
};

export default lit;
