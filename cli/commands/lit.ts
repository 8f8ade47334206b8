// `dxstep lit FILE`: runs a lit test as its RUN lines say.

import { chosenRunLine, exitCode, formatLitResult, runLit } from '../../sdk/node.ts';
import type { Subcommand } from '../invocation.ts';

const lit: Subcommand = {
  summary: 'Run a lit test as its RUN lines say, or only the one that --run-line=N picks',
  async run({ engine, request, json }): Promise<number> {
    const result = await runLit(engine, request, { only: chosenRunLine(request.args) });
    process.stdout.write(json ? `${JSON.stringify(result, null, 2)}\n` : formatLitResult(result));
    if (result.verdict === 'limit') return exitCode.limit;
    return result.ok ? exitCode.ok : exitCode.error;
  },
};

export default lit;
