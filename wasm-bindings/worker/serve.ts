// The worker's side of the protocol.

import type { FromWorker, ToWorker } from '../protocol.ts';
import type { Disk } from './files.ts';
import { Runtime } from './runtime.ts';

/** Returns the handler of the worker's messages. */
export function serve(
  send: (message: FromWorker) => void,
  disk?: Disk,
): (message: ToWorker) => void {
  let code: { module: WebAssembly.Module; isPartial: boolean; rest?: WebAssembly.Module };
  let ready: Promise<Runtime>;
  const linked = async (made: Promise<Runtime>): Promise<Runtime> => {
    const runtime = await made;
    runtime.isPartial = code.isPartial;
    if (code.rest) await runtime.link(code.rest);
    return runtime;
  };
  const start = (): Promise<Runtime> => linked(Runtime.create(code.module, send, disk));
  return (message) => {
    if (!('job' in message)) {
      code = { ...code, ...message };
      ready = 'module' in message ? start() : linked(ready);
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
