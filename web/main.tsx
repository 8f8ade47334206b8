// Starts the page.

import './styles/theme.css';
import './styles/base.css';
import './styles/layout.css';
import './styles/source.css';
import './styles/steps.css';
import './styles/presenting.css';

import { effect } from '@preact/signals';
import { render } from 'preact';
import { loadEditor } from './editor/load.ts';
import { findCompilers } from './session/compilers.ts';
import { loadEngine } from './session/engine.ts';
import { openDropped } from './session/files.ts';
import { embedded } from './session/modes.ts';
import { startNavigation } from './session/navigation.ts';
import { keepOffline } from './session/offline.ts';
import { loadOpening } from './session/opening.ts';
import { startRunner } from './session/runner.ts';
import { App } from './shell/App.tsx';
import { startPresenting } from './shell/presenting.ts';
import { engine, request } from './state/index.ts';
import { listenForKeys } from './steps/moves.ts';

/** Captures, so that a file dropped on an editor is opened too. */
function acceptDrops(): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.target instanceof Element && event.target.closest('[data-takes-files]')) return;
    event.stopPropagation();
    if (event.type === 'drop') openDropped(event.dataTransfer);
  };
  addEventListener('dragover', onDrag, { capture: true });
  addEventListener('drop', onDrag, { capture: true });
}

findCompilers();
startRunner();
const navigated = startNavigation();
if (embedded) {
  void loadEditor();
} else {
  const opening = navigated.then(() => loadOpening(request.peek()));
  void loadEngine(Promise.allSettled([loadEditor(opening)]));
}
listenForKeys();
startPresenting();
acceptDrops();
render(<App />, document.getElementById('app') as HTMLElement);

// Once the engine is in the HTTP cache, so that it is not downloaded twice. Where service workers are not
// allowed, the page simply needs the network.
effect(() => {
  if (engine.value && !embedded && import.meta.env.PROD) keepOffline().catch(() => undefined);
});
