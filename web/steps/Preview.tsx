// The picture that the selected step draws, beside its diff.

import type { VNode } from 'preact';
import { Canvas, type Mark } from '../components/Canvas.tsx';
import { Icon } from '../components/Icon.tsx';
import { clock, playing, togglePlaying, useFrame } from '../session/drawing.ts';
import { debugPixel, hasPicture, saved } from '../session/run-settings.ts';
import { preference } from '../session/storage.ts';
import { selectPane } from '../state/index.ts';
import './preview.css';

const shown = preference('picture', true);

export function PlayButton(): VNode | null {
  if (!clock.value) return null;
  return (
    <button type="button" class="button small" onClick={togglePlaying}>
      {playing.value ? 'Pause' : 'Play'}
    </button>
  );
}

/** The picture itself. A click debugs that pixel. */
export function StepPicture(): VNode {
  const { drawing, coarse, state, error } = useFrame();
  const { pixel } = saved.value;
  const problem = error ?? (drawing?.status !== 'ok' ? drawing?.message : undefined);
  return (
    <div class="step-picture" data-state={state} aria-busy={state === 'drawing'}>
      {drawing?.picture ? (
        <Canvas
          picture={drawing.picture}
          coarse={coarse}
          label="What the shader draws at this step"
          marks={pixel ? [pixel as Mark] : []}
          onPick={debugPixel}
        />
      ) : (
        !problem && <p class="muted">{state === 'drawing' ? 'Drawing…' : 'Nothing is drawn.'}</p>
      )}
      {problem && <p class="picture-problem">{problem}</p>}
    </div>
  );
}

export function Preview(): VNode | null {
  if (!hasPicture.value) return null;
  const label = shown.value ? 'Hide the picture' : 'Show the picture';
  return (
    <div class={shown.value ? 'preview is-open' : 'preview'} role="group" aria-label="Picture">
      {shown.value && <StepPicture />}
      <div class="row">
        {shown.value && <PlayButton />}
        {shown.value && (
          <button type="button" class="button small quiet" onClick={() => selectPane('run')}>
            Inputs
          </button>
        )}
        <button
          type="button"
          class="button small quiet"
          aria-label={label}
          title={label}
          onClick={() => (shown.value = !shown.value)}
        >
          <Icon name={shown.value ? 'right' : 'left'} />
        </button>
      </div>
      {shown.value && <p class="muted">Click a pixel to debug it.</p>}
    </div>
  );
}
