// `dxstep validate FILE`: the verdict on a container, or on the one that a source compiles to.

import { exitCode, verdictOf } from '../../sdk/node.ts';
import { formatProblems } from '../format.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { printable } from '../text.ts';
import { formatErrors, formatVerdict, strictFlag, strictStatus } from '../verdict.ts';

export default {
  summary: 'Check a container, or what a source compiles to, against the rules of DXIL',
  flags: strictFlag,
  async run({ engine, request, json, flags, outputs }): Promise<number> {
    // Asking for a container runs the back end, whatever passes a RUN line names.
    const args = [...(request.args ?? []), ...(outputs.container ? [] : ['-Fo', '-'])];
    const { trace } = await engine.compile({ ...request, args });
    const { status, failure, diagnostics, validation, defects } = trace;
    if (json) {
      const verdict = verdictOf(trace);
      const result = { status, failure, diagnostics, verdict, validation, defects };
      console.log(JSON.stringify(result, null, 2));
    } else {
      process.stderr.write(formatProblems(trace) + formatErrors(trace));
      process.stdout.write(printable(formatVerdict(trace)));
    }
    if (status !== 'ok') return exitCode[status];
    if (validation.valid === null) {
      if (validation.unchecked) return exitCode.crash;
      throw new UsageError('this run makes no DXIL, so there is nothing to validate');
    }
    if (flags.has('strict')) return strictStatus(trace);
    return validation.valid ? exitCode.ok : exitCode.error;
  },
} satisfies Subcommand;
