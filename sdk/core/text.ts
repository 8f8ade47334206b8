// A file's bytes as text. Only a byte-order mark tells that they are not UTF-8.

import { CommandError } from '../../wasm-bindings/runner.ts';
import type { SourceFile } from './request.ts';
import type { Engine } from './run.ts';

export function isUtf16([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

/** Rejects with a CommandError if the bytes begin as UTF-16 and are not. */
export async function decodeText(engine: Engine, bytes: Uint8Array): Promise<string> {
  if (!isUtf16(bytes)) return new TextDecoder().decode(bytes);
  return engine.call('decode', {}, { files: { text: bytes } });
}

/** Makes text of the files that are UTF-16. One that is damaged stays, for the compiler to report. */
export function decodeFiles(engine: Engine, files: SourceFile[]): Promise<SourceFile[]> {
  const decode = async (file: SourceFile): Promise<SourceFile> => {
    if (typeof file.content === 'string' || !isUtf16(file.content)) return file;
    try {
      return { ...file, content: await decodeText(engine, file.content) };
    } catch (error) {
      if (error instanceof CommandError && error.status === 'error') return file;
      throw error;
    }
  };
  return Promise.all(files.map(decode));
}
