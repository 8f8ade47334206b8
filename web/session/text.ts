// Makes text of a file from disk, unless it is binary.

import {
  CommandError,
  decodeText,
  isUtf16,
  sourceFile,
  type SourceFile,
} from '../../sdk/browser.ts';
import { engineReady, loadEngine } from './engine.ts';

/** UTF-16 waits for the engine, which converts it. If it is damaged it stays as bytes, for the compiler to report. */
export async function readBytes(name: string, bytes: Uint8Array): Promise<SourceFile> {
  if (!isUtf16(bytes)) return sourceFile(name, bytes);
  void loadEngine();
  try {
    return { name, content: await decodeText(await engineReady, bytes) };
  } catch (error) {
    if (error instanceof CommandError) return { name, content: bytes };
    throw error;
  }
}
