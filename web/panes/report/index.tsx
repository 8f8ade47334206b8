// The pane that turns the run into a bug report, and the selected step into a lit test.

import type { VNode } from 'preact';
import { bugReport, litTest } from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { CopyButton } from '../../components/CopyButton.tsx';
import { Notice } from '../../components/Notice.tsx';
import { download } from '../../components/download.ts';
import { freshRun, refusal } from '../../session/runner.ts';
import { shareLink } from '../../session/share.ts';
import {
  miscompile,
  runSettings,
  step,
  stepIndex,
  useQuery,
  workspace,
} from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import './report.css';

const issueLimit = 65_536;
const previewLength = 20_000;

function Preview({ text }: { text: string }): VNode {
  const rest = text.length > previewLength ? '\n…' : '';
  return <pre class="code">{text.slice(0, previewLength) + rest}</pre>;
}

function Bug({ run }: PaneProps): VNode {
  const report = useQuery(
    async (signal) => {
      // Files that are too large for a link can still be reported.
      const link = await shareLink().catch(() => undefined);
      return bugReport(run, { ...(miscompile.peek() ?? runSettings.peek()), link, signal });
    },
    [run, workspace.value, miscompile.value],
  );
  const markdown = report.loading ? undefined : report.value?.markdown;
  const test = report.loading ? undefined : report.value?.miscompile?.test;
  return (
    <section class="stack">
      <div class="row report-heading">
        <h3>Bug report</h3>
        {test && (
          <button type="button" class="button" onClick={() => download(test.name, test.content)}>
            Save as offload test
          </button>
        )}
        {markdown !== undefined && (
          <CopyButton class="button primary" text={() => markdown}>
            Copy bug report
          </CopyButton>
        )}
      </div>
      <Answer query={report}>
        {({ markdown }) => (
          <>
            {markdown.length > issueLimit && (
              <Notice kind="warning">
                This is too long for a GitHub issue. Reduce the input first, or{' '}
                <button type="button" class="link" onClick={() => download('report.md', markdown)}>
                  save it as a file
                </button>{' '}
                to attach.
              </Notice>
            )}
            <Preview text={markdown} />
          </>
        )}
      </Answer>
    </section>
  );
}

function Test({ run }: PaneProps): VNode {
  const index = stepIndex.value;
  const test = useQuery((signal) => litTest(run, index, signal), [run, index]);
  const ready = test.loading ? undefined : test.value;
  return (
    <section class="stack">
      <div class="row report-heading">
        <h3>
          Lit test{' '}
          {step.value && (
            <>
              of <code>{step.value.pass}</code>
            </>
          )}
        </h3>
        <button
          type="button"
          class="button"
          disabled={!ready}
          onClick={() => ready && download(ready.name, ready.content)}
        >
          Save as lit test
        </button>
      </div>
      <Answer query={test}>
        {({ content, upstream }) => (
          <>
            {!upstream && (
              <Notice>
                No tool of LLVM's repeats this step on its own, so the test calls dxstep and runs
                only with <code>dxstep lit</code>.
              </Notice>
            )}
            <Preview text={content} />
          </>
        )}
      </Answer>
    </section>
  );
}

function ReportPane({ run }: PaneProps): VNode {
  // The run on show may be of an earlier input, while the link is always of the present one.
  if (refusal.value !== undefined) {
    return (
      <Notice kind="error">
        The options are refused, so there is no run to report: {refusal.value}
      </Notice>
    );
  }
  if (freshRun() !== run) return <p class="empty">Waiting for the run…</p>;
  return (
    <div class="report-columns">
      <Bug run={run} />
      <Test run={run} />
    </div>
  );
}

const pane: Pane = {
  id: 'report',
  title: 'Report',
  available: ({ trace }) => trace.options?.language !== 'log' && !trace.compiler,
  component: ReportPane,
};

export default pane;
