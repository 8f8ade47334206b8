// Why a shader stopped, what was doubtful, and whether its results are as expected.

import type { VNode } from 'preact';
import type { Execution } from '../../../sdk/browser.ts';
import { Notice } from '../../components/Notice.tsx';
import { saved } from '../../session/run-settings.ts';
import { highlight } from '../../state/index.ts';

function PlaceLink({ place }: { place: Execution['notes'][0] }): VNode | null {
  const { irLine, source } = place;
  if (irLine === null) return null;
  const light = (): void =>
    highlight('run', { ir: [irLine], source: source ? [source] : [], reveal: true });
  return (
    <button type="button" class="link run-line" onClick={light}>
      Line {irLine}
    </button>
  );
}

export function Remarks({ execution }: { execution: Execution }): VNode {
  const { status, message, notes, results, waveSize } = execution;
  const chosen = saved.value.waveSize ?? 32;
  return (
    <>
      {status !== 'ok' && (
        <Notice kind={status === 'unsupported' ? 'warning' : 'error'}>
          The shader stopped: {message}. <PlaceLink place={execution} />
        </Notice>
      )}
      {chosen !== waveSize && <Notice>The shader asks for waves of {waveSize}.</Notice>}
      {notes.slice(0, 3).map((note, index) => (
        <Notice key={index} kind="warning">
          {note.message} <PlaceLink place={note} />
        </Notice>
      ))}
      {results.length > 0 && (
        <div class="row">
          {results.map(({ name, mismatch }, index) => (
            <span key={index} class={mismatch ? 'chip run-result error' : 'chip run-result ok'}>
              {name}: {mismatch ?? 'as expected'}
            </span>
          ))}
        </div>
      )}
    </>
  );
}
