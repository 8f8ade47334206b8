// Drives an installed Firefox over WebDriver BiDi. Playwright's own BiDi client needs commands that the ESR lacks.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const control = '\uE009';

interface Reply {
  id?: number;
  result?: unknown;
  message?: string;
  params?: { level?: string; text?: string };
}

export async function launchFirefox(program: string) {
  const profile = await mkdtemp(path.join(tmpdir(), 'dxstep-firefox-'));
  const args = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0'];
  const child = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  const address = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stderr.on('data', (chunk: Buffer) => {
      const match = /listening on (ws:\S+)\s/.exec((printed += chunk.toString()));
      if (match?.[1]) resolve(match[1]);
    });
    exited.then(() => reject(new Error(`Firefox ended early: ${printed}`)), reject);
  });

  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  const errors: string[] = [];
  const waiting: ((reply: Reply) => void)[] = [];
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const reply = JSON.parse(data) as Reply;
    if (reply.id !== undefined) waiting[reply.id]?.(reply);
    else if (reply.params?.level === 'error') errors.push(reply.params.text ?? '');
  };
  async function send<Result>(method: string, params: object): Promise<Result> {
    const reply = await new Promise<Reply>((resolve) => {
      socket.send(JSON.stringify({ id: waiting.push(resolve) - 1, method, params }));
    });
    if (!reply.result) throw new Error(`${method}: ${reply.message}`);
    return reply.result as Result;
  }
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });

  let context = '';
  return {
    /** What the pages threw or logged as an error. */
    errors,
    /** Opens a tab, which the other calls then act on. `script` runs before the page's own. */
    async open(url: string, script: string) {
      ({ context } = await send<{ context: string }>('browsingContext.create', { type: 'tab' }));
      await send('script.addPreloadScript', {
        functionDeclaration: `() => ${script}`,
        contexts: [context],
      });
      await send('browsingContext.setViewport', {
        context,
        viewport: { width: 1440, height: 900 },
      });
      await send('browsingContext.navigate', { context, url, wait: 'complete' });
    },
    async evaluate(expression: string): Promise<unknown> {
      const { result, exceptionDetails } = await send<{
        result?: { value: unknown };
        exceptionDetails?: { text: string };
      }>('script.evaluate', {
        expression,
        target: { context },
        awaitPromise: true,
        userActivation: true,
      });
      if (!result) throw new Error(exceptionDetails?.text);
      return result.value;
    },
    /** Presses keys together. */
    async press(...keys: string[]) {
      const actions = ['keyDown', 'keyUp'].flatMap((type) =>
        keys.map((value) => ({ type, value })),
      );
      await send('input.performActions', {
        context,
        actions: [{ type: 'key', id: 'keys', actions }],
      });
    },
    async close() {
      socket.close();
      child.kill();
      await exited;
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
