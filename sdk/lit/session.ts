// Sets up the files and the clock of one test.

import { limits, tooLarge } from '../../wasm-bindings/limits.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { checkTimeLimit, type CompileRequest } from '../core/request.ts';
import type { Engine } from '../core/run.ts';
import { LimitExceeded } from './errors.ts';
import { Folder } from './folder.ts';
import type { Session } from './process.ts';

/** LLVM's tools take a byte-order mark for text. */
function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.slice(3) : bytes;
}

/** Throws LimitExceeded if the files are too large. */
export function createSession(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Session {
  checkTimeLimit(request);
  const files = new Folder();
  let size = 0;
  for (const { name, content } of request.files) {
    if ((size += content.length) > limits.inputBytes) {
      throw new LimitExceeded(tooLarge('the files'));
    }
    files.set(name, withoutByteOrderMark(bytesOf(content)));
  }
  const { args = [], disk = false, timeLimit = limits.seconds } = request;
  const deadline = performance.now() + timeLimit * 1000;
  const timeLeft = (): number => {
    signal?.throwIfAborted();
    const left = deadline - performance.now();
    // A timer may fire a little early.
    if (left < 5) throw new LimitExceeded(`time limit of ${timeLimit} s exceeded`);
    return left / 1000;
  };
  return { engine, files, disk, upgrade: !args.includes('--no-upgrade'), signal, timeLeft };
}
