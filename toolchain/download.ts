// Downloads and unpacks archives.

import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { requireProgram, run, SetupError } from './process.ts';

export async function download(url: string, path: string): Promise<void> {
  const response = await fetch(url, { dispatcher: new EnvHttpProxyAgent() }).catch(
    (error: Error) => {
      throw new SetupError(`${url} cannot be reached (${String(error.cause ?? error.message)})`);
    },
  );
  if (!response.ok || !response.body) throw new SetupError(`${url} answered ${response.status}`);
  let loaded = 0;
  let shown = 0;
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        if ((loaded += chunk.length) >= shown + 2e7)
          console.error(`${Math.round((shown = loaded) / 1e6)} MB`);
        yield chunk;
      }
    },
    createWriteStream(path),
  );
}

/** Unpacks the archive's one top folder, or only `members` of it, as `directory`. */
export async function unpack(
  archive: string,
  directory: string,
  members: string[] = [],
): Promise<void> {
  await mkdir(directory, { recursive: true });
  const tar = requireProgram(['tar'], 'to unpack archives');
  await run(tar, ['-xf', archive, '-C', directory, '--strip-components=1', ...members]);
}
