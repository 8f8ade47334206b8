// The second run, which finds source lines, can fail where the first did not.

import { CommandError } from '../../wasm-bindings/runner.ts';
import type { Run } from './run.ts';

/** What stopped the run of `located()` short of where `run` got, if anything did. */
export async function whyUnlocated(
  run: Run,
  signal?: AbortSignal,
): Promise<CommandError | undefined> {
  const twin = await run.located(signal, run.trace.steps.length - 1);
  const last = run.trace.steps.at(-1);
  if (!twin || !last || twin.trace.status === 'ok') return undefined;
  const { status, failure, diagnostics } = twin.trace;
  if (status === run.trace.status && twin.indexOf(last.id) !== undefined) return undefined;
  const { pass = 'input', message = '' } =
    failure ?? diagnostics.find(({ severity }) => severity === 'error') ?? {};
  return new CommandError(status, `the run that finds source lines failed in ${pass}: ${message}`);
}
