// A shader and all that it includes, as one file.

import { unlessFailed } from '../core/refusal.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { inputsFile } from '../execute/execute.ts';
import { preprocessedSource } from '../follow/frontend.ts';

/**
 * The source after the preprocessor, with the options that were given and then with the inferred ones too,
 * which a RUN line may have held. Empty if nothing is included, or the preprocessor fails.
 */
export async function mergedRequests(run: Run, signal?: AbortSignal): Promise<CompileRequest[]> {
  const { request, trace } = run;
  const [main, ...others] = request.files;
  if (!main || trace.options?.language !== 'hlsl' || trace.files.length < 2) return [];
  const lines = await unlessFailed(preprocessedSource(run, signal));
  if (!lines) return [];
  const content = lines.map(({ text }) => `${text}\n`).join('');
  const files = [{ ...main, content }, ...others.filter(({ name }) => name === inputsFile)];
  const given = request.args ?? [];
  const spelled = [...trace.options.args, ...given.filter((arg) => arg.startsWith('--'))];
  return [given, spelled].map((args) => ({ ...request, files, args }));
}
