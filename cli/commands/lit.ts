// `dxstep lit FILE`: runs a lit test as its RUN lines say.

import { exitCode, formatLitResult, runLit } from '../../sdk/node.ts';
import type { Subcommand } from '../invocation.ts';

const lit: Subcommand = {
  summary: 'Run a lit test as its RUN lines say',
  flags: { 'run-line=N': 'Judge only the Nth' },
  async run({ engine, request, json, flags }): Promise<number> {
    const only = flags.has('run-line') ? Number(flags.get('run-line')) : undefined;
    const result = await runLit(engine, request, { only });
    process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : formatLitResult(result));
    if (result.verdict === 'limit') return exitCode.limit;
    return result.ok ? exitCode.ok : exitCode.error;
  },
};

export default lit;
