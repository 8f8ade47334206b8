// What stands in for the diff while there is no run: the download, a refusal, or an input that is held back.

import type { VNode } from 'preact';
import { Notice } from '../components/Notice.tsx';
import { loadEngine, loading } from '../session/engine.ts';
import { held, refusal } from '../session/runner.ts';
import { request } from '../state/index.ts';
import { DownloadFailure, DownloadProgress } from './Download.tsx';

const reasons = {
  unfinished: 'This input never finished the last time it was open, so it has not been run.',
  crash: 'This input crashed the compiler last time, so it has not been run.',
  limit: 'This input exceeded a limit last time, so it has not been run.',
  cancelled: 'The run was cancelled.',
};

function Start({
  label,
  note,
  onClick,
}: {
  label: string;
  note: string;
  onClick: () => void;
}): VNode {
  return (
    <>
      <p>{note}</p>
      <button type="button" class="button primary" onClick={onClick}>
        {label}
      </button>
    </>
  );
}

export function Waiting(): VNode {
  const download = loading.value;
  const load = (): void => void loadEngine();
  if (download.state === 'idle') {
    const note = 'Clang and LLVM run here in your browser, once you ask for them.';
    return <Start label="Load the compiler" note={note} onClick={load} />;
  }
  if (download.state === 'failed') return <DownloadFailure />;
  if (download.state === 'loading') return <DownloadProgress />;
  if (held.value?.request === request.value) {
    const note = reasons[held.value.why];
    return <Start label="Run it" note={note} onClick={() => (held.value = undefined)} />;
  }
  if (refusal.value !== undefined) return <Notice kind="error">{refusal.value}</Notice>;
  return <p>Compiling…</p>;
}
