// The engine's worker in a browser.

import type { ToWorker } from '../../wasm-bindings/protocol.ts';
import { serve } from '../../wasm-bindings/worker/serve.ts';

const handle = serve((message) => postMessage(message));
addEventListener('message', (event: MessageEvent<ToWorker>) => handle(event.data));
