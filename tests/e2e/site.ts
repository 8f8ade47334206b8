// A plain static host for dist/, under a sub-path and on a free port.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = process.env.DXSTEP_SITE ?? fileURLToPath(new URL('../../dist', import.meta.url));
const subPath = '/some/sub/path/';
const types: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface Site {
  url: string;
  close(): void;
}

/** `edit` may change a file on its way out. */
export async function serveSite(
  edit?: (name: string, bytes: Buffer) => Buffer | string,
): Promise<Site> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    if (!pathname.startsWith(subPath)) return void response.writeHead(404).end();
    const name = pathname.slice(subPath.length) || 'index.html';
    readFile(path.join(folder, name)).then(
      (bytes) => {
        response.setHeader('content-type', types[path.extname(name)] ?? 'application/octet-stream');
        response.end(edit?.(name, bytes) ?? bytes);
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
