// What a first visit is told.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Icon } from '../components/Icon.tsx';
import { lessons } from '../lesson/index.tsx';
import { bookmark } from '../lesson/state.ts';
import { embedded, presenting } from '../session/modes.ts';
import { load, store } from '../session/storage.ts';

const welcoming = signal(!embedded && load('visited') === null);
if (!embedded) store('visited', true);

export function startTour(): void {
  welcoming.value = false;
  lessons[0]?.open();
}

export function Welcome(): VNode | null {
  if (!welcoming.value || presenting.value || bookmark.value) return null;
  return (
    <aside class="welcome" aria-label="Welcome">
      <p>
        <strong>See a shader become DXIL,</strong> one pass at a time.
        <span class="wide-only"> Real Clang and LLVM run here in your browser.</span>
      </p>
      <button type="button" class="button small primary" onClick={startTour}>
        Take the one-minute tour
      </button>
      <button
        type="button"
        class="button small quiet"
        aria-label="Hide the welcome"
        onClick={() => (welcoming.value = false)}
      >
        <Icon name="close" />
      </button>
    </aside>
  );
}
