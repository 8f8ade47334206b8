// Finds the input on the command line and reads it: a file, standard input, or a link.

import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import {
  CommandError,
  decodeLink,
  decodeStateFile,
  isLink,
  isStateFile,
  limits,
  linkRequest,
  type Engine,
} from '../sdk/node.ts';
import { UsageError, type Invocation, type Subcommand } from './invocation.ts';

/** Stops once it is past the limit, which the run then reports. */
async function readBounded(stream: Readable): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) > limits.inputBytes) break;
  }
  return new Uint8Array(Buffer.concat(chunks));
}

export async function orUsageError<T>(path: string, reading: Promise<T>): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    throw new UsageError(`cannot read ${path}: ${(error as Error).message}`);
  }
}

export async function readInput(
  engine: Engine,
  words: string[],
  command: Subcommand,
): Promise<Pick<Invocation, 'request' | 'outputs' | 'inputs' | 'link'>> {
  if (command.standalone) {
    if (words.length > 0) throw new UsageError(`unexpected argument '${words[0]}'`);
    return { request: { files: [] }, outputs: {}, inputs: [] };
  }

  // DXC's options may start with a slash, so the disk tells which words are files.
  const result = await engine.attempt('arguments', { args: words }, { disk: true });
  if (result.status !== 'ok') throw new CommandError(result.status, result.message);
  const { inputs, rest, ...paths } = result.value;
  const [path, another] = inputs;
  if (path === undefined) throw new UsageError('no input file; see dxstep --help');
  if (another !== undefined)
    throw new UsageError(`more than one input: '${path}' and '${another}'`);
  const outputs = Object.fromEntries(Object.entries(paths).filter(([, given]) => given !== ''));
  const responseFiles = result.read ?? [];

  if (isLink(path) || isStateFile(path)) {
    const link = await (isLink(path)
      ? decodeLink(path)
      : decodeStateFile(await orUsageError(path, readFile(path))));
    const shared = linkRequest(link);
    const request = { ...shared, args: [...(shared.args ?? []), ...rest] };
    return { request, outputs, inputs: [path, ...responseFiles], link };
  }

  // A line from a Windows script has backslashes.
  const file = existsSync(path) ? path : path.replaceAll('\\', '/');
  const stream = path === '-' ? process.stdin : createReadStream(file);
  const content = await orUsageError(path, readBounded(stream));
  const name = path === '-' ? '<stdin>' : file;
  const request = { files: [{ name, content }], args: rest, disk: true };
  return { request, outputs, inputs: [file, ...responseFiles] };
}
