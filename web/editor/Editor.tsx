// The box that a Monaco editor lives in. It is hidden when not needed, and never unmounted.

import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Notice } from '../components/Notice.tsx';

interface Props {
  kind: 'source' | 'diff';
  hidden: boolean;
}

export function Editor({ kind, hidden }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    import('./index.ts').then(
      ({ mountSource, mountDiff }) => {
        if (box.current) (kind === 'source' ? mountSource : mountDiff)(box.current);
      },
      () => setFailed(true),
    );
  }, [kind]);

  const reload = (
    <button type="button" class="button small" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return (
    <div class="editor-frame" data-editor={kind} hidden={hidden}>
      {failed ? (
        <Notice kind="error" actions={reload}>
          The editor could not be downloaded.
        </Notice>
      ) : (
        <div class="editor-box" ref={box} />
      )}
    </div>
  );
}
