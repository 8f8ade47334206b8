// Runs one command of a RUN line by itself.

import type { Engine } from '../core/run.ts';
import type { CompileRequest } from '../core/request.ts';
import { LimitExceeded, Unsupported } from './errors.ts';
import { callTool } from './native.ts';
import type { Exit } from './process.ts';
import { createSession } from './session.ts';
import { standardTools } from './tools.ts';

/** The request gives the files. Undefined if the command is not supported, or exceeds a limit. */
export async function runCommand(
  engine: Engine,
  request: CompileRequest,
  words: string[],
  signal?: AbortSignal,
): Promise<{ exit: Exit; stdout: Uint8Array; stderr: string } | undefined> {
  try {
    const tool = Object.entries(standardTools).find(([name]) => name === words[0])?.[1];
    return await callTool(createSession(engine, request, signal), words, '', tool);
  } catch (error) {
    if (error instanceof Unsupported || error instanceof LimitExceeded) return undefined;
    throw error;
  }
}
