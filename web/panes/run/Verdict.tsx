// For an offload test: what its RUN lines say of the selected step.

import type { VNode } from 'preact';
import {
  isOffloadTest,
  runOffloadTest,
  type CompileRequest,
  type Run,
  type TestResult,
} from '../../../sdk/browser.ts';
import { Notice } from '../../components/Notice.tsx';
import { withProject } from '../../session/project/state.ts';
import { request, stepIndex, useQuery } from '../../state/index.ts';
import { Details } from '../lit/Details.tsx';
import { saved } from '../../session/run-settings.ts';

function judge(run: Run, signal: AbortSignal): Promise<TestResult> | undefined {
  const [test, worker, selected] = [request.peek(), run.engine, stepIndex.peek()];
  if (!isOffloadTest(test.files[0]?.content ?? '')) return undefined;
  const identity = ({ files, args }: CompileRequest): string => JSON.stringify([files[0], args]);
  return runOffloadTest(worker, withProject(test), {
    waveSize: saved.peek().waveSize,
    signal,
    // A test may have a second shader, which is not the one on show.
    compile: async (wanted) =>
      identity(wanted) === identity(run.request) ? run : worker.compile(wanted, { signal }),
    step: (each) => (each === run ? selected : each.trace.steps.length - 1),
  });
}

export function Verdict({ run }: { run: Run }): VNode | null {
  const { value } = useQuery(
    (signal) => judge(run, signal),
    [run, stepIndex.value, saved.value.waveSize],
  );
  if (!value) return null;
  const failed = value.lines.find(({ status }) => status === 'fail');
  return (
    <div class="run-verdict">
      <Notice kind={value.ok ? 'ok' : value.verdict === 'unsupported' ? 'warning' : 'error'}>
        <strong>{value.verdict.toUpperCase()}</strong> at this step. {value.summary}
      </Notice>
      {failed && <Details line={failed} />}
    </div>
  );
}
