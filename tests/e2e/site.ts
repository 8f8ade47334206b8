// A plain static host for dist/, under a sub-path and on a free port.

import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

const dist = process.env.DXSTEP_SITE ?? fileURLToPath(new URL('../../dist', import.meta.url));
const subPath = '/some/sub/path/';
const types: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface Site {
  url: string;
  close(): void;
}

interface Line {
  bitsPerSecond: number;
  latencyMs: number;
}

interface SiteOptions {
  folder?: string;
  /** May change a file on its way out. */
  edit?: (name: string, bytes: Buffer) => Buffer | string;
  /** All responses share it, and are gzipped if their type is known, as common hosts do. */
  line?: Line;
}

type Send = (response: ServerResponse, name: string, bytes: Buffer) => Promise<void>;

function sendOver({ bitsPerSecond, latencyMs }: Line): Send {
  const zipped = new Map<string, Buffer>();
  const piece = 2 ** 14;
  let freeAt = 0;
  return async (response, name, bytes) => {
    if (path.extname(name) in types) {
      bytes = zipped.get(name) ?? gzipSync(bytes);
      zipped.set(name, bytes);
      response.setHeader('content-encoding', 'gzip');
    }
    response.setHeader('content-length', bytes.length);
    await setTimeout(latencyMs);
    for (let at = 0; at < bytes.length && !response.destroyed; at += piece) {
      const part = bytes.subarray(at, at + piece);
      // Timers are late by a millisecond or two, which the line must not lose.
      freeAt = Math.max(freeAt, performance.now() - 3) + (part.length * 8000) / bitsPerSecond;
      await setTimeout(freeAt - performance.now());
      response.write(part);
    }
    response.end();
  };
}

export async function serveSite({ folder = dist, edit, line }: SiteOptions = {}): Promise<Site> {
  const send = line && sendOver(line);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    if (!pathname.startsWith(subPath)) return void response.writeHead(404).end();
    const name = pathname.slice(subPath.length) || 'index.html';
    readFile(path.join(folder, name)).then(
      (bytes) => {
        response.setHeader('content-type', types[path.extname(name)] ?? 'application/octet-stream');
        if (send) void send(response, name, bytes);
        else response.end(edit?.(name, bytes) ?? bytes);
      },
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    close: () => server.close().closeAllConnections(),
  };
}
