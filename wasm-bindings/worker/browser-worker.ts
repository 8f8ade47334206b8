// The engine's worker in a browser.

import type { ToWorker } from '../api/protocol.ts';
import { serve } from './serve.ts';

const handle = serve((message) => postMessage(message));
addEventListener('message', (event: MessageEvent<ToWorker>) => handle(event.data));
