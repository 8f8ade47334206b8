// The button that repairs a result, and the notice of a run that has been repaired.

import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import { isBuiltInRun, type Run } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { withoutOption } from '../session/options.ts';
import { pin, pinned } from '../session/pinned.ts';
import { sharedFiles } from '../session/share.ts';
import { args, selectPane, selectStep, setOptions } from '../state/index.ts';

const unrepaired = (): string[] => withoutOption(args.value, '--repair');
const pinStock = (): void => pin({ files: sharedFiles(), args: unrepaired() });

function repair(): void {
  batch(() => {
    // A run that the user has pinned is not given up unasked.
    if (!pinned.value) pinStock();
    setOptions([...withoutOption(args.value, '--stock', '--repair'), '--repair']);
  });
}

/** Nothing, unless stock LLVM has finished with a fault of its own. */
export function RepairAction({ run }: { run: Run }): VNode | null {
  const { status, defects, validation } = run.trace;
  const hasFault =
    defects.length > 0 || validation.errors.some(({ fault }) => fault === 'compiler');
  const isTried = run.extended || run.request.args?.includes('--repair');
  return status === 'ok' && hasFault && isBuiltInRun(run.trace) && !isTried ? (
    <Action onClick={repair}>Repair</Action>
  ) : null;
}

export function RepairNotice(): VNode {
  const compare = (): void => {
    pinStock();
    selectPane('compare');
    // The code is finished there, and not yet bitcode.
    selectStep('dxil-prepare');
  };
  const actions = (
    <>
      <Action onClick={compare}>See what changed</Action>
      <Action onClick={() => setOptions(unrepaired())}>Undo the repair</Action>
    </>
  );
  return (
    <Notice kind="ours" actions={actions}>
      <strong>Repaired.</strong> This run has steps of dxstep’s own.
    </Notice>
  );
}
