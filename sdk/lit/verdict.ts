// A test's verdict, from those of its RUN lines.

import type { LitResult, RunLineResult } from './result.ts';

export type Judgement = Pick<LitResult, 'verdict' | 'ok' | 'summary'>;

function some(part: RunLineResult[], all: RunLineResult[]): string {
  if (all.length === 1) return 'The RUN line';
  return part.length === all.length
    ? `All ${all.length} RUN lines`
    : `${part.length} of ${all.length} RUN lines`;
}

/**
 * Lines for another target do not count either way, provided that something was `compiled`.
 * Any other unsupported line leaves the verdict open, unless a line failed.
 */
export function judgeTest(
  lines: RunLineResult[],
  { xfail, compiled }: { xfail: boolean; compiled: boolean },
): Judgement {
  const having = (status: RunLineResult['status']): RunLineResult[] =>
    lines.filter((line) => line.status === status);
  const [passed, failed, missing] = [having('pass'), having('fail'), having('unsupported')];
  const [stopped] = having('limit');

  if (stopped) return { verdict: 'limit', ok: false, summary: `Stopped: ${stopped.reason}.` };
  if (failed.length > 0) {
    const summary = `${some(failed, lines)} failed${xfail ? ', as XFAIL expects' : ''}.`;
    return { verdict: xfail ? 'xfail' : 'fail', ok: xfail, summary };
  }
  const blocking = missing.find((line) => xfail || !compiled || !line.otherTarget);
  if (blocking) {
    const summary = `${some(missing, lines)} could not be run. Not supported: ${blocking.reason}.`;
    return { verdict: 'unsupported', ok: false, summary };
  }
  if (xfail) {
    const summary = `${some(passed, lines)} passed, but XFAIL expects a failure.`;
    return { verdict: 'xpass', ok: false, summary };
  }
  const rest = missing.length > 0 ? '; the rest are for other targets and were not run' : '';
  return { verdict: 'pass', ok: true, summary: `${some(passed, lines)} passed${rest}.` };
}
