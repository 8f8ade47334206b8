// The pane that runs the source as a lit test.

import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  normalizePath,
  runLit,
  type LitResult,
  type Run,
  type RunLineResult,
} from '../../../sdk/browser.ts';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { optionValue, withOption } from '../../session/options.ts';
import { args, setMarkers, setOptions, useQuery, type Marker } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { Details } from './Details.tsx';
import './lit.css';

const tones = { pass: 'ok', fail: 'error', unsupported: 'warning', limit: 'error' };

/** The stepper takes its options from the chosen line too. */
function choose({ number }: RunLineResult): void {
  setOptions(withOption(args.peek(), '--run-line', String(number)));
}

function markersOf({ lines }: LitResult): Marker[] {
  return lines
    .filter(({ status }) => status === 'fail')
    .flatMap(({ number, comparisons }) =>
      comparisons.flatMap(({ checkFile, failures }) =>
        failures.flatMap(({ line, message }) =>
          line === null
            ? []
            : {
                file: normalizePath(checkFile),
                line,
                severity: 'error',
                message: `RUN ${number}: ${message}`,
              },
        ),
      ),
    );
}

function Result({ result }: { result: LitResult }): VNode {
  const { verdict, ok, summary, lines } = result;
  const chosen = Number(optionValue(args.value, '--run-line'));
  const shown =
    lines.find(({ number }) => number === chosen) ??
    lines.find(({ status }) => status === 'fail') ??
    lines[0];
  useEffect(() => {
    setMarkers('lit', markersOf(result));
    return (): void => setMarkers('lit', []);
  }, [result]);

  return (
    <div class="stack">
      <Notice kind={verdict === 'unsupported' ? 'warning' : ok ? 'ok' : 'error'}>
        <strong class="lit-verdict">{verdict.toUpperCase()}</strong> {summary}
      </Notice>
      {shown && (
        <div class="lit-runs" role="group" aria-label="RUN lines">
          {lines.map((line) => (
            <div key={line.number}>
              <button
                type="button"
                class="lit-run"
                aria-expanded={line === shown}
                title="Show this line's result, and step through it"
                onClick={() => choose(line)}
              >
                <span class="muted">RUN {line.number}</span>
                <span class={`chip ${tones[line.status]}`}>{line.status}</span>
                <code>{line.command}</code>
              </button>
              {line === shown && <Details line={line} />}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

function LitPane({ run }: PaneProps): VNode {
  const { files, args: options = [] } = run.request;
  const test = useQuery(
    (signal) => runLit(run.engine, run.request, { signal }),
    [files, options.includes('--no-upgrade')],
  );
  return <Answer query={test}>{(result) => <Result result={result} />}</Answer>;
}

function isTest({ request }: Run): boolean {
  const content = request.files[0]?.content;
  return typeof content === 'string' && content.includes('RUN:');
}

const pane: Pane = {
  id: 'lit',
  title: 'Lit test',
  available: isTest,
  leads: true,
  component: LitPane,
};

export default pane;
