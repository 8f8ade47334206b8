// `dxstep serve`: the built site, on this machine.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { exitCode } from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';

const defaultPort = 4173;
// The bundled CLI lies in lib/, beside dist/.
const site = fileURLToPath(new URL('../dist', import.meta.url));

// `dev` looks each file up when it is asked for, so a new build shows at once.
const sendFile = sirv(site, { dev: true, etag: true });

function respond(request: IncomingMessage, response: ServerResponse): void {
  // Some mail and chat programs percent-encode a link's `#`, and then the whole link arrives here.
  const [, query = '', fragment] = /^[^?]*?(\?.*?)?%23(v\d.*)/i.exec(request.url ?? '') ?? [];
  if (fragment) response.writeHead(302, { Location: `/${query}#${fragment}` }).end();
  else sendFile(request, response);
}

async function listen(port: number): Promise<Server> {
  const server = createServer({ maxHeaderSize: 2 ** 18 }, respond);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}

const serve: Subcommand = {
  summary: 'serve the page on this machine',
  flags: { 'port=N': `the port; ${defaultPort} by default, or any free one if that is taken` },
  standalone: true,
  async run({ engine, flags }) {
    engine.close();
    const asked = flags.get('port');
    const server = await listen(Number(asked ?? defaultPort)).catch((error: Error) => {
      if (asked === undefined) return listen(0);
      throw new UsageError(`cannot listen on port ${asked}: ${error.message}`);
    });
    console.log(`dxstep is at http://localhost:${(server.address() as AddressInfo).port}/`);
    return exitCode.ok;
  },
};

export default serve;
