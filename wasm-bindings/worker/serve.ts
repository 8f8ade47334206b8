// The worker's side of the protocol.

import type { FromWorker, ToWorker } from '../protocol.ts';
import type { Disk } from './files.ts';
import { Runtime } from './runtime.ts';

/** Returns the handler of the worker's messages. */
export function serve(
  send: (message: FromWorker) => void,
  disk?: Disk,
): (message: ToWorker) => void {
  let start: () => Promise<Runtime>;
  let ready: Promise<Runtime>;
  return (message) => {
    if ('module' in message) {
      start = (): Promise<Runtime> => Runtime.create(message.module, send, disk);
      ready = start();
      // A job reports the failure.
      ready.catch(() => undefined);
      return;
    }
    ready
      .then((runtime) => {
        runtime.run(message.job);
        if (runtime.isBloated) ready = start();
      })
      .catch((error: Error) => {
        send({ ending: { status: 'crash', message: `the engine failed: ${error.message}` } });
        ready = start();
      });
  };
}
