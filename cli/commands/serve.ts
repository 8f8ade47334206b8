// `dxstep serve`: the built site, on this machine.

import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { exitCode } from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { LocalServer } from '../local-server.ts';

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

async function listen(port: number, local?: LocalServer): Promise<Server> {
  const server = createServer({ maxHeaderSize: 2 ** 18 }, (request, response) => {
    if (local && request.url?.startsWith('/local/')) void local.respond(request, response);
    else respond(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server;
}

const serve: Subcommand = {
  summary: 'serve the page on this machine, with a menu of each --compiler',
  flags: { 'port=N': `the port; ${defaultPort} by default, or any free one if that is taken` },
  standalone: true,
  compilers: 'several',
  async run({ engine, flags, compilers, request }) {
    const versions = await Promise.all(compilers.map((one) => one.describe()));
    const local =
      compilers.length > 0 ? new LocalServer(engine, compilers, request.timeLimit) : undefined;
    if (!local) engine.close();
    const asked = flags.get('port');
    const server = await listen(Number(asked ?? defaultPort), local).catch((error: Error) => {
      if (asked === undefined) return listen(0, local);
      throw new UsageError(`cannot listen on port ${asked}: ${error.message}`);
    });
    const { port } = server.address() as AddressInfo;
    console.log(`dxstep is at http://localhost:${port}/${local ? `?token=${local.token}` : ''}`);
    for (const [index, { name }] of compilers.entries())
      console.log(`  ${name}: ${versions[index]?.version}`);
    if (local)
      console.log(
        'Whoever has this address can run those compilers as you. Links from Share do not hold it.',
      );
    return exitCode.ok;
  },
};

export default serve;
