// Lets the page that `dxstep serve` serves, and nothing else, run the compilers of its command line.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import {
  captureToJson,
  CommandError,
  limits,
  linkLimits,
  stateFromJson,
  type Engine,
  type LocalCompiler,
} from '../sdk/node.ts';

class Refusal extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

async function readJson(request: IncomingMessage): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    if ((size += chunk.length) <= linkLimits.inflatedBytes) chunks.push(chunk);
  }
  if (size > linkLimits.inflatedBytes) throw new Refusal(413, 'the request is too large');
  try {
    return { ...(JSON.parse(Buffer.concat(chunks).toString()) as object) };
  } catch {
    throw new Refusal(400, 'the request is not JSON');
  }
}

export class LocalServer {
  readonly token = randomBytes(24).toString('base64url');
  readonly #engine: Engine;
  readonly #compilers: LocalCompiler[];
  readonly #timeLimit: number;

  constructor(engine: Engine, compilers: LocalCompiler[], timeLimit = limits.seconds) {
    [this.#engine, this.#compilers, this.#timeLimit] = [engine, compilers, timeLimit];
  }

  async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const controller = new AbortController();
    response.on('close', () => controller.abort());
    const send = (code: number, json: object): void =>
      void response
        .writeHead(code, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
        .end(JSON.stringify(json));
    try {
      this.#admit(request);
      if (request.url === '/local/compilers') send(200, await this.#list());
      else if (request.url === '/local/compile')
        send(200, await this.#compile(await readJson(request), controller.signal));
      else throw new Refusal(404, 'there is no such request');
    } catch (error) {
      const code =
        error instanceof Refusal ? error.code : error instanceof CommandError ? 400 : 500;
      send(code, { error: (error as Error).message });
    }
  }

  /** Another site's name may resolve to this machine, and its pages may send requests here. */
  #admit({ headers: { host, origin, authorization = '' }, method, socket }: IncomingMessage): void {
    if (!['localhost', '127.0.0.1'].some((name) => host === `${name}:${socket.localPort}`))
      throw new Refusal(403, 'the Host is not this server');
    if (origin !== undefined && origin !== `http://${host}`)
      throw new Refusal(403, 'the Origin is not this server');
    const [given, wanted] = [Buffer.from(authorization), Buffer.from(`Bearer ${this.token}`)];
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted))
      throw new Refusal(401, 'the token is wrong: open the address that dxstep serve printed');
    if (method !== 'POST') throw new Refusal(405, 'only POST is answered');
  }

  #list(): Promise<object[]> {
    return Promise.all(
      this.#compilers.map(async (one) => ({ name: one.name, stamp: await one.stamp() })),
    );
  }

  async #compile(json: Record<string, unknown>, signal: AbortSignal): Promise<object> {
    const compiler = this.#compilers.find(({ name }) => name === json.compiler);
    if (!compiler) throw new Refusal(404, 'dxstep serve was not started with that compiler');
    const { files = [], args } = stateFromJson(json) ?? {};
    const size = files.reduce((sum, { content }) => sum + content.length, 0);
    if (files.length === 0) throw new Refusal(400, 'there is no file to compile');
    if (size > limits.inputBytes) throw new Refusal(413, 'the files are too large');
    // Without `disk`, the options are checked and the includes confined.
    const request = { files, args, disk: false, timeLimit: this.#timeLimit };
    return captureToJson(
      await compiler.capture(this.#engine, request, { signal, located: json.located === true }),
    );
  }
}
