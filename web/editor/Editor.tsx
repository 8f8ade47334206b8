// The box that a Monaco editor lives in. It is hidden when not needed, and never unmounted.

import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Notice } from '../components/Notice.tsx';
import { FirstLines, FirstScreen } from './FirstScreen.tsx';
import { resizes } from './highlights.ts';
import { editorCode } from './load.ts';
import { Tip } from './Tip.tsx';

interface Props {
  kind: 'source' | 'diff';
  hidden: boolean;
  /** Shown until the editor is there. */
  text?: string;
}

export function Editor({ kind, hidden, text }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<'loading' | 'ready' | 'failed'>('loading');
  useEffect(() => {
    editorCode.then(
      ({ mountSource, mountDiff }) => {
        if (box.current) (kind === 'source' ? mountSource : mountDiff)(box.current);
        setState('ready');
      },
      () => setState('failed'),
    );
  }, [kind]);

  const [width, setWidth] = useState(innerWidth);
  const [height, setHeight] = useState(innerHeight);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry?.contentRect.height) return;
      // By then Monaco has followed.
      requestAnimationFrame(() => resizes.value++);
      setWidth(entry.contentRect.width);
      // Rounded, so that a header of another height seldom has the diff drawn twice.
      setHeight(Math.ceil(entry.contentRect.height / 150) * 150);
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const reload = (
    <button type="button" class="button small" onClick={() => location.reload()}>
      Reload
    </button>
  );
  return (
    <div class="editor-frame" data-editor={kind} hidden={hidden}>
      {state === 'failed' ? (
        <Notice kind="error" actions={reload}>
          The editor could not be downloaded.
        </Notice>
      ) : (
        <>
          <div class="editor-box" ref={box} />
          {kind === 'diff' && <FirstScreen width={width} height={height} />}
          {kind === 'diff' && <Tip />}
          {state === 'loading' && text !== undefined && (
            <FirstLines text={text} width={width} height={height} />
          )}
        </>
      )}
    </div>
  );
}
