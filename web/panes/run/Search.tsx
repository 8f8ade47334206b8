// Runs every step that changed the IR, and names the first whose results differ.

import type { RenderableProps, VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  describeDifference,
  describeDoubt,
  findMiscompile,
  pictureDifference,
  render,
  type MiscompileSearch,
  type Pair,
  type Run,
  type RunSettings,
} from '../../../sdk/browser.ts';
import { Action } from '../../components/Action.tsx';
import { Answer } from '../../components/Answer.tsx';
import { Canvas } from '../../components/Canvas.tsx';
import { Notice } from '../../components/Notice.tsx';
import { debugPixel, hasPicture } from '../../session/run-settings.ts';
import { noteMiscompile, selectStep, useQuery } from '../../state/index.ts';

/** The children follow the culprit. */
function Findings({ search, children }: RenderableProps<{ search: MiscompileSearch }>): VNode {
  const { culprit, differences, ran, skipped } = search;
  const doubt = describeDoubt(search);
  const notice = (difference: MiscompileSearch['differences'][0]): VNode => (
    <Notice
      key={difference.step}
      kind={difference === culprit ? 'error' : 'info'}
      actions={<Action onClick={() => selectStep(difference.step)}>Go to the step</Action>}
    >
      {difference === culprit && <strong>Miscompile: </strong>}
      <code>{difference.pass}</code> {describeDifference(difference)}
    </Notice>
  );
  return (
    <>
      {!culprit && (
        <Notice kind={doubt ? 'warning' : 'ok'}>
          {doubt ?? `No miscompile with these inputs, in the ${ran} steps that were run.`}
        </Notice>
      )}
      {culprit && notice(culprit)}
      {children}
      {differences.map(notice)}
      {skipped[0] && (
        <Notice kind="warning">
          Could not run {skipped.length === 1 ? 'one step' : `${skipped.length} steps`}, from{' '}
          <code>{skipped[0].pass}</code> on: {skipped[0].reason}.
        </Notice>
      )}
    </>
  );
}

interface ChangeProps {
  run: Run;
  settings: RunSettings;
  culprit: NonNullable<MiscompileSearch['culprit']>;
}

/** The picture before the guilty step and after it, and where they differ. */
function Change({ run, settings, culprit }: ChangeProps): VNode | null {
  const { step } = culprit;
  const { value } = useQuery(
    (signal) => Promise.all([step - 1, step].map((at) => render(run, at, { ...settings, signal }))),
    [],
  );
  const name = 'buffer' in culprit ? culprit.buffer : '';
  const [before, after] = (value ?? []).map(
    ({ pictures, picture }) => pictures.find((one) => one.name === name) ?? picture,
  );
  if (!before || !after) return null;
  const difference = pictureDifference(before, after);
  const onPick = (pixel: Pair): void => {
    selectStep(step);
    debugPixel(pixel);
  };
  const shown = {
    Before: before,
    After: after,
    [`${difference.changed} pixels differ`]: difference,
  };
  return (
    <div class="run-pictures run-change">
      {Object.entries(shown).map(([label, picture]) => (
        <figure key={label} class="run-main">
          <Canvas picture={picture} label={label} onPick={onPick} />
          <figcaption>{label}</figcaption>
        </figure>
      ))}
    </div>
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
        <Answer query={search}>
          {(value) => (
            <Findings search={value}>
              {value.culprit && hasPicture.value && (
                <Change run={run} settings={settings} culprit={value.culprit} />
              )}
            </Findings>
          )}
        </Answer>
      )}
    </div>
  );
}
