// Drives an installed Firefox over WebDriver BiDi. Playwright's own BiDi client needs commands that the ESR lacks.

import { once } from 'node:events';
import { expect } from '@playwright/test';
import { keyActions, start, type Defer, type Driver } from './driver.ts';

interface Reply {
  id?: number;
  result?: unknown;
  message?: string;
}

interface Context {
  context: string;
  children: Context[];
}

export async function launchFirefox(program: string, home: string, defer: Defer): Promise<Driver> {
  const args = ['--headless', '--no-remote', '--profile', home, '--remote-debugging-port=0'];
  const { printed } = start(program, args, defer);
  const listening = /listening on (ws:\S+)\s/;
  await expect.poll(printed).toMatch(listening);

  const socket = new WebSocket(`${listening.exec(printed())?.[1]}/session`);
  await once(socket, 'open');
  const waiting: ((reply: Reply) => void)[] = [];
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const reply = JSON.parse(data) as Reply;
    if (reply.id !== undefined) waiting[reply.id]?.(reply);
  };
  async function send<Result>(method: string, params: object): Promise<Result> {
    const reply = await new Promise<Reply>((resolve) => {
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    if (!reply.result) throw new Error(`${method}: ${reply.message}`);
    return reply.result as Result;
  }
  await send('session.new', { capabilities: {} });

  let context = '';
  return {
    async open(url, inFrame) {
      ({ context } = await send<Context>('browsingContext.create', { type: 'tab' }));
      const viewport = { width: 1440, height: 900 };
      await send('browsingContext.setViewport', { context, viewport });
      await send('browsingContext.navigate', { context, url, wait: 'complete' });
      if (!inFrame) return;
      const tree = await send<{ contexts: Context[] }>('browsingContext.getTree', {
        root: context,
      });
      context = tree.contexts[0].children[0].context;
    },
    async evaluate(expression) {
      const { result, exceptionDetails } = await send<{
        result?: { value: unknown };
        exceptionDetails?: { text: string };
      }>('script.evaluate', { expression, target: { context }, awaitPromise: true });
      if (!result) throw new Error(exceptionDetails?.text);
      return result.value;
    },
    press: (...keys) => send('input.performActions', { context, actions: keyActions(keys) }),
  };
}
