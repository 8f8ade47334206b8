// What there is to say about the run as a whole: a failure, the use of extensions, an edited pipeline.

import type { VNode } from 'preact';
import {
  describeCompiler,
  stockArguments,
  type Diagnostic,
  type Outcome,
  type Run,
} from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { optionValue, skippedPasses, withoutOption } from '../session/options.ts';
import { refusal } from '../session/runner.ts';
import { goToSource, tabOf } from '../session/target.ts';
import { args, recording, selectPane, selectStep, setOptions, stepIndex } from '../state/index.ts';
import { Findings } from './Findings.tsx';
import { canTurnOff } from './kinds.ts';
import { RepairNotice } from './Repair.tsx';

/** Completes "LLVM …". */
function describe({ status, failure, diagnostics }: Outcome): string {
  if (failure) {
    const where = failure.pass && ` in ${failure.pass}`;
    return `${status === 'limit' ? 'reached a limit' : 'crashed'}${where}: ${failure.message}`;
  }
  const error = diagnostics.find(({ severity }) => severity === 'error');
  return `reported an error${error?.pass ? ` in ${error.pass}` : ''}: ${error?.message ?? ''}`;
}

/** In a narrow window the source, with its list of errors, is out of sight. */
function GoToLine({ file, line, column }: Diagnostic): VNode | null {
  if (line === null || tabOf({ file, line }) === undefined) return null;
  return <Action onClick={() => goToSource({ file, line }, column ?? 1)}>Go to line {line}</Action>;
}

function Failure({ run }: { run: Run }): VNode {
  const { trace } = run;
  const failed = trace.steps.findIndex((step) => step.failed);
  const missing = trace.diagnostics.find(({ unsupported }) => unsupported);
  const cause = missing ?? trace.diagnostics.find(({ severity }) => severity === 'error');
  const actions = (
    <>
      {cause && <GoToLine {...cause} />}
      {failed >= 0 && failed !== stepIndex.value && (
        <Action onClick={() => selectStep(failed)}>Go to the step</Action>
      )}
      {trace.status === 'crash' && !trace.compiler && (
        <Action onClick={() => selectPane('report')}>Report</Action>
      )}
    </>
  );
  return missing ? (
    <Notice actions={actions}>
      <strong>Not supported yet.</strong> This is no mistake in the shader: {missing.message}
    </Notice>
  ) : (
    <Notice kind="error" actions={actions}>
      The compiler {describe(trace)}
      {trace.failure?.stack && (
        <details>
          <summary>Stack trace</summary>
          <pre class="code step-stack" tabIndex={0}>
            {trace.failure.stack}
          </pre>
        </details>
      )}
    </Notice>
  );
}

/** A pass that was turned off may run all the same. */
function describeSkipped(skipped: string[], { trace }: Run): string {
  const stateOf = (pass: string): string => {
    const step = trace.steps.find((each) => each.pass === pass);
    if (!step) return 'Turned off';
    return canTurnOff(step) ? 'Turned off only after the edit' : 'Cannot be turned off';
  };
  return [...new Set(skipped.map(stateOf))]
    .map((state) => `${state}: ${skipped.filter((pass) => stateOf(pass) === state).join(', ')}`)
    .join('. ');
}

export function RunNotices({ run }: { run: Run }): VNode {
  const { status, stock, compiler } = run.trace;
  const used = run.request.args ?? [];
  const skipped = skippedPasses(used);
  const after = optionValue(used, '--after');
  const edit = optionValue(used, '--continue') ?? '';
  const undo = (label: string, ...names: Parameters<typeof optionValue>[1][]): VNode => (
    <Action onClick={() => setOptions(withoutOption(args.value, ...names))}>{label}</Action>
  );
  const showStock = (): void => setOptions(stockArguments(args.value));

  return (
    <div class="notices">
      {refusal.value !== undefined && (
        <Notice kind="error">
          {refusal.value} <span class="muted">(The run before is still shown.)</span>
        </Notice>
      )}
      {compiler?.recorded && (
        <Notice
          brief
          actions={
            <Action onClick={() => (recording.value = undefined)}>Use the built-in LLVM</Action>
          }
        >
          <strong>This is a recording</strong> of {describeCompiler(compiler)}. An edit will use the
          built-in LLVM.
        </Notice>
      )}
      {status !== 'ok' && <Failure run={run} />}
      <Findings run={run} />
      {stock?.status === 'ok' && <RepairNotice />}
      {stock && stock.status !== 'ok' && (
        <Notice kind="ours" brief actions={<Action onClick={showStock}>Show the stock run</Action>}>
          <strong>This run uses dxstep’s extensions.</strong> Stock LLVM {describe(stock)}
        </Notice>
      )}
      {status !== 'ok' && !compiler && used.includes('--stock') && (
        <Notice actions={undo('Allow extensions', '--stock')}>
          This is stock LLVM, without dxstep’s extensions.
        </Notice>
      )}
      {skipped.length > 0 && (
        <Notice actions={undo('Turn back on', '--skip')}>{describeSkipped(skipped, run)}</Notice>
      )}
      {after && (
        <Notice actions={undo('Stop using the edit', '--continue', '--after')}>
          {run.indexOf('dxstep-edit') === undefined
            ? `${edit} is not used, because the run does not get past ${after}.`
            : `After ${after}, the run continues from ${edit}.`}
        </Notice>
      )}
    </div>
  );
}
