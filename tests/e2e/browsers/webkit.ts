// Drives WebKitGTK, which has Safari's engine, over WebDriver. It has no headless mode, so it gets a display of its own.

import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect } from '@playwright/test';
import { keyActions, start, type Defer, type Driver } from './driver.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function launchWebKit(program: string, home: string, defer: Defer): Promise<Driver> {
  const screen = start('Xvfb', ['-displayfd', '1', '-screen', '0', '1440x1000x24'], defer);
  const display = /^(\d+)\n/m;
  await expect.poll(screen.printed).toMatch(display);

  const port = await freePort();
  start(program, [`--port=${port}`], defer, {
    PATH: process.env.PATH,
    HOME: home,
    LANG: 'C.UTF-8',
    DISPLAY: `:${display.exec(screen.printed())?.[1]}`,
    // There is no desktop and no GPU.
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    NO_AT_BRIDGE: '1',
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    // A test is over before optimizing the engine's code could pay.
    JSC_useOMGJIT: 'false',
  });

  let address = `http://127.0.0.1:${port}`;
  async function send<Value>(path: string, body: object): Promise<Value> {
    const response = await fetch(address + path, { method: 'POST', body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: Value };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }
  await expect(() => fetch(`${address}/status`)).toPass({ timeout: 60_000 });
  const capabilities = { alwaysMatch: { timeouts: { script: null } } };
  const { sessionId } = await send<{ sessionId: string }>('/session', { capabilities });
  address += `/session/${sessionId}`;
  await send('/window/rect', { width: 1440, height: 1000 });

  return {
    async open(url, inFrame) {
      await send('/url', { url: 'about:blank' });
      await send('/url', { url });
      if (inFrame) await send('/frame', { id: 0 });
    },
    evaluate: (expression) => send('/execute/sync', { script: `return ${expression}`, args: [] }),
    press: (...keys) => send('/actions', { actions: keyActions(keys) }),
  };
}
