// The engine's download: its progress, or why it failed.

import type { VNode } from 'preact';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { loadEngine, loading } from '../session/engine.ts';

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function DownloadFailure(): VNode | null {
  const download = loading.value;
  if (download.state !== 'failed') return null;
  return (
    <Notice kind="error" actions={<Action onClick={() => void loadEngine()}>Try again</Action>}>
      {download.message}
    </Notice>
  );
}

export function DownloadProgress(): VNode | null {
  const download = loading.value;
  if (download.state !== 'loading') return null;
  const { loaded, total } = download;
  return (
    <>
      <p class="widest-only">Loading Clang and LLVM…</p>
      <progress
        aria-label="Loading the compiler"
        {...(total ? { value: loaded, max: total } : {})}
      />
      <p class="widest-only">
        {megabytes(loaded)} {total ? `of ${megabytes(total)} MB` : 'MB'}
      </p>
    </>
  );
}
