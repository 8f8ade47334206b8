// The notice of what is wrong with a result: each finding, with the ways to its line and its step.

import './findings.css';
import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { verdictNotes, type Run } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { view } from '../session/modes.ts';
import { goToSource, tabOf } from '../session/target.ts';
import { findings, highlight, selectPane, selectStep } from '../state/index.ts';
import { faultsByStep, stepFault, verdict, type ShownFinding } from '../state/index.ts';
import { RepairAction } from './Repair.tsx';

const mostShown = 100;

/** Selects a step, and scrolls to a line of its IR. */
export function goToIR(step: string | number, line?: number): void {
  batch(() => {
    selectStep(step);
    view.value = 'result';
    if (line) highlight('found', { ir: [line], reveal: true });
  });
}

/** For the step list: the faults that the steps from `first` to `last` bring in. */
export function FaultMarks({ first, last = first }: { first: number; last?: number }): VNode {
  const words = [...faultsByStep.value].flatMap(([step, faults]) =>
    step >= first && step <= last ? faults : [],
  );
  return (
    <>
      {[...new Set(words)].map((word) => (
        <span key={word} class="chip error">
          {word}
        </span>
      ))}
    </>
  );
}

function Link({ go, children }: { go: () => void; children: string }): VNode {
  return (
    <button type="button" class="link" onClick={go}>
      {children}
    </button>
  );
}

function Entry({ run, finding }: { run: Run; finding: ShownFinding }): VNode {
  const { name, message, blame, variable, issue } = finding;
  const { file, line, column, step, stepLine, irLine } = finding;
  const elsewhere = file && tabOf({ file, line: 1 }) !== tabOf({ line: 1 }) ? ` of ${file}` : '';
  return (
    <>
      {message} {blame}{' '}
      <span class="finding-places">
        <code>{name}</code>
        {variable && <span>in {variable}</span>}
        {line && (
          <Link go={() => goToSource({ file, line }, column)}>{`Line ${line}${elsewhere}`}</Link>
        )}
        {irLine && (
          <Link go={() => goToIR(run.trace.steps.length - 1, irLine)}>{`IR line ${irLine}`}</Link>
        )}
        {step && <Link go={() => goToIR(step, stepLine)}>Show its step</Link>}
        {issue && (
          <a href={issue} target="_blank" rel="noreferrer">
            Upstream issue
          </a>
        )}
      </span>
    </>
  );
}

function List({ run, title, list }: { run: Run; title: string; list: ShownFinding[] }): VNode {
  return (
    <details>
      <summary>{title}</summary>
      <ul tabIndex={0}>
        {list.slice(0, mostShown).map((finding, index) => (
          <li key={index}>
            <Entry run={run} finding={finding} />
          </li>
        ))}
        {list.length > mostShown && <li>and {list.length - mostShown} more</li>}
      </ul>
    </details>
  );
}

const headings = { invalid: 'Invalid DXIL.', miscompiled: 'Miscompiled.' };

function Faults({ run, list }: { run: Run; list: ShownFinding[] }): VNode | null {
  const [first, ...rest] = list;
  if (!first) return null;
  const word = verdict.value === 'valid' ? null : verdict.value;
  const other = first.kind === 'defect' ? 'Not as with DXC.' : 'Ill-formed IR.';
  const isCompiled = run.trace.options?.language !== 'container' && run.trace.status === 'ok';
  return (
    <section class={`notice findings ${word ? 'error' : 'warning'}`} aria-label="Findings">
      <div class="notice-text">
        <strong>{word ? headings[word] : other}</strong> <Entry run={run} finding={first} />
        {rest.length > 0 && <List run={run} title={`${rest.length} more`} list={rest} />}
      </div>
      {isCompiled && (
        <div class="row">
          <RepairAction run={run} />
          <Action onClick={() => selectPane('reduce')}>Shrink it</Action>
          <Action onClick={() => selectPane('report')}>Write it up</Action>
        </div>
      )}
    </section>
  );
}

export function Findings({ run }: { run: Run }): VNode {
  const { options, validation, stock } = run.trace;
  const open = findings.value.filter(({ kind }) => kind !== 'repaired');
  const repaired = findings.value.filter(({ kind }) => kind === 'repaired');
  // That a stock run has no hash goes without saying.
  const notes = options?.language === 'container' ? verdictNotes(run.trace) : validation.unchecked;
  return (
    <>
      <Faults run={run} list={open} />
      {stepFault.value && !validation.unverified && (
        <Notice kind="warning" brief>
          <strong>This step’s IR does not verify.</strong> {stepFault.value.message}
        </Notice>
      )}
      {notes?.[0] && <Notice brief>{notes.join(' ')}</Notice>}
      {stock?.status === 'ok' && repaired.length > 0 && (
        <section class="notice findings ours" aria-label="Repairs">
          <div class="notice-text">
            <List run={run} title={`What was repaired (${repaired.length})`} list={repaired} />
          </div>
        </section>
      )}
    </>
  );
}
