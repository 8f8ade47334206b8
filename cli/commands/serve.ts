// `dxstep serve`: the built site, on this machine.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { extname, join, posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { exitCode } from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';

const defaultPort = 4173;
// The bundled CLI lies in lib/, beside dist/.
const site = fileURLToPath(new URL('../dist', import.meta.url));

const types: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
};

async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const asked = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname);
  // Normalizing from the root drops every "..".
  const inside = posix.normalize(asked.replaceAll('\\', '/'));
  const path = join(site, inside.endsWith('/') ? `${inside}index.html` : inside);
  const status = await stat(path);
  if (!status.isFile()) throw new Error('not a file');
  response.writeHead(200, {
    'Content-Type': types[extname(path)] ?? 'application/octet-stream',
    'Content-Length': status.size,
    // The names of assets hold their hashes.
    'Cache-Control': inside.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
  });
  await pipeline(createReadStream(path), response);
}

async function listen(port: number): Promise<Server> {
  const server = createServer((request, response) => {
    respond(request, response).catch(() => {
      if (!response.headersSent) response.writeHead(404).end('Not found\n');
    });
  });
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
