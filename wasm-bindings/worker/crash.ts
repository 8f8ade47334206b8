// Names what took the engine down.

import { limits, tooLarge } from '../limits.ts';
import type { Ending } from '../protocol.ts';

/** `errors` is the end of standard error, where LLVM says why it aborts. */
export function explainCrash(thrown: unknown, errors: string, stackIsFull: boolean): Ending<never> {
  const { name, message, status } = thrown as Error & { status?: number };
  // Firefox's own stack overflow is an InternalError.
  if (stackIsFull || name === 'RangeError' || name === 'InternalError') {
    return { status: 'limit', message: 'nesting limit exceeded: the compiler ran out of stack' };
  }
  if (name === 'InputTooLarge') return { status: 'limit', message: tooLarge(message) };
  if (errors.includes('LLVM ERROR: out of memory')) {
    return { status: 'limit', message: `memory limit of ${limits.memoryMegabytes} MB exceeded` };
  }
  const missing = /missing function: (\w+)/.exec(message)?.[1];
  if (missing) {
    const reason = `${missing} is left out of this build of LLVM, as HLSL has no use for it`;
    return { status: 'crash', message: reason };
  }
  const said = errors.slice(Math.max(0, errors.lastIndexOf('LLVM ERROR: '))).trim();
  if (status !== undefined) return { status: 'error', message: said || message };
  if (name === 'RuntimeError') return { status: 'crash', message: `trap: ${message}` };
  return { status: 'crash', message: message === 'aborted' ? said || message : message };
}
