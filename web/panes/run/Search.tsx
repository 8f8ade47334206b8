// Runs every step that changed the IR, and names the first whose results differ.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  describeDifference,
  describeDoubt,
  findMiscompile,
  type MiscompileSearch,
  type Run,
  type RunSettings,
} from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { Answer } from '../../components/Answer.tsx';
import { Notice } from '../../components/Notice.tsx';
import { noteMiscompile, selectStep, useQuery } from '../../state/index.ts';

function Findings({ search }: { search: MiscompileSearch }): VNode {
  const { culprit, differences, ran, skipped } = search;
  const doubt = describeDoubt(search);
  return (
    <>
      {!culprit && (
        <Notice kind={doubt ? 'warning' : 'ok'}>
          {doubt ?? `No miscompile with these inputs, in the ${ran} steps that were run.`}
        </Notice>
      )}
      {[...(culprit ? [culprit] : []), ...differences].map((difference) => (
        <Notice
          key={difference.step}
          kind={difference === culprit ? 'error' : 'info'}
          actions={<Action onClick={() => selectStep(difference.step)}>Go to the step</Action>}
        >
          {difference === culprit && <strong>Miscompile: </strong>}
          <code>{difference.pass}</code> {describeDifference(difference)}
        </Notice>
      ))}
      {skipped[0] && (
        <Notice kind="warning">
          Could not run {skipped.length === 1 ? 'one step' : `${skipped.length} steps`}, from{' '}
          <code>{skipped[0].pass}</code> on: {skipped[0].reason}.
        </Notice>
      )}
    </>
  );
}

export function Search({ run, settings }: { run: Run; settings: RunSettings }): VNode {
  const [progress, setProgress] = useState(0);
  const onProgress = (done: number, total: number): void => setProgress(done / total);
  const search = useQuery(async (signal) => {
    const found = await findMiscompile(run, { ...settings, onProgress, signal });
    noteMiscompile(run, settings, found.culprit);
    return found;
  }, []);
  return (
    <div class="stack run-search">
      {search.loading ? (
        <label class="field">
          Running each step <progress value={progress} />
        </label>
      ) : (
        <Answer query={search}>{(value) => <Findings search={value} />}</Answer>
      )}
    </div>
  );
}
