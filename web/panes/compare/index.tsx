// Compares the current run with one that was pinned: another source, other options, or another compiler.

import './compare.css';
import { batch } from '@preact/signals';
import type { VNode } from 'preact';
import {
  describeCompiler,
  quoteArguments,
  recordRun,
  stockArguments,
  type CompileRequest,
} from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { Answer } from '../../components/Answer.tsx';
import { chosenCompiler } from '../../session/compilers.ts';
import { pin, pinned, pinnedRun } from '../../session/pinned.ts';
import { freshRun } from '../../session/runner.ts';
import { sharedFiles } from '../../session/share.ts';
import { activeFile, args, files, recording } from '../../state/index.ts';
import type { Pane, PaneProps } from '../pane.ts';
import { Comparison } from './Comparison.tsx';

/** Another compiler's run is pinned as a recording, since the reader of a link may not have that compiler. */
function pinCurrent(): void {
  const [state, run] = [{ files: sharedFiles(), args: args.value }, freshRun()];
  pin({ ...state, recording: run && recordRun(run, state) });
}

function pinBuiltIn(options: string[]): void {
  pin({ files: sharedFiles(), args: options });
}

function swapWith(other: CompileRequest): void {
  batch(() => {
    pinCurrent();
    chosenCompiler.value = undefined;
    recording.value = other.recording;
    files.value = other.files;
    args.value = other.args ?? [];
    activeFile.value = other.files[0]?.name ?? '';
  });
}

function Compare({ run }: PaneProps): VNode {
  const other = pinned.value;
  if (!other) {
    return (
      <div class="stack">
        <p>
          Pin this run, then change the source or the options. You will see the step at which the
          two runs part, and how their tables differ.
        </p>
        <div class="row">
          <Action onClick={() => pinCurrent()}>Pin this run</Action>
          {run.trace.compiler && (
            <Action onClick={() => pinBuiltIn(args.value)}>Compare with the built-in LLVM</Action>
          )}
          {run.trace.stock && (
            <Action onClick={() => pinBuiltIn(stockArguments(args.value))}>
              Compare with stock LLVM
            </Action>
          )}
        </div>
      </div>
    );
  }
  return (
    <div class="stack">
      <div class="row">
        <p class="compare-pinned">
          Pinned: <code>{quoteArguments([other.files[0]?.name ?? '', ...other.args])}</code>
          {other.recording && `, as recorded of ${describeCompiler(other.recording.compiler)}`}
          {!other.recording && run.trace.compiler && ', with the built-in LLVM'}
        </p>
        <Action onClick={() => swapWith(other)}>Swap</Action>
        <Action onClick={() => pinCurrent()}>Pin the current run</Action>
        <Action onClick={() => pin(undefined)}>Stop comparing</Action>
      </div>
      <Answer query={pinnedRun.value}>{(first) => <Comparison a={first} b={run} />}</Answer>
    </div>
  );
}

export default {
  id: 'compare',
  title: 'Compare',
  component: Compare,
} satisfies Pane;
