// A short digest of a run's result, by which the receiver of a link can tell that theirs differs.

import type { OutsideRecording } from '../core/outside.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { stateToJson, type LinkState } from './state.ts';

/** FNV-1a over UTF-16 units. It guards against accidents only, and unlike WebCrypto works over plain HTTP. */
export function hashText(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Equal for two requests with the same files and options. */
export function requestDigest({ files, args = [] }: CompileRequest): string {
  return hashText(JSON.stringify(stateToJson({ files, args })));
}

/** The request's recording, unless the files or the options have changed since it was made. */
export function recordingOfRequest(request: CompileRequest): OutsideRecording | undefined {
  const { recording } = request;
  return recording && recording.of === requestDigest(request) ? recording : undefined;
}

/** What a link with the files and options of `sent` needs to show the run; nothing for the built-in compiler's. */
export function recordRun(run: Run, sent: CompileRequest): OutsideRecording | undefined {
  const { compiler, status, failure, diagnostics } = run.trace;
  if (!compiler) return undefined;
  const insert = run.ir(-1).split('\n').slice(0, -1);
  const steps = run.trace.steps.map(
    ({ pass, stage, unit, loop, note, printed, failed }, index) => ({
      pass,
      stage,
      unit,
      loop,
      note,
      printed,
      failed,
      edits: run.edits(index),
    }),
  );
  return {
    of: requestDigest(sent),
    compiler: { ...compiler, recorded: undefined },
    status,
    failure,
    diagnostics,
    container: run.container,
    input: insert.length > 0 ? [{ at: 0, remove: 0, insert }] : [],
    steps,
  };
}

/** Leaves out the text of a crash, which varies with the JavaScript engine. */
export function digestOf({ trace }: Pick<Run, 'trace'>): string {
  const errors = trace.diagnostics.filter(({ severity }) => severity === 'error');
  const messages = errors.map(({ message }) => message);
  return hashText(JSON.stringify([trace.status, trace.failure?.pass, messages, trace.output]));
}

/** Says how the run of a link differs from the sender's, if it does. */
export function senderWarning(sent: LinkState, run: Pick<Run, 'trace'>): string | undefined {
  const differs = sent.digest !== undefined && sent.digest !== digestOf(run);
  // Another compiler is named wherever its run is shown.
  if (run.trace.compiler || sent.recording) return undefined;
  if (sent.llvm === undefined || sent.llvm === run.trace.llvm) {
    return differs ? 'The result here differs from the one that the sender saw.' : undefined;
  }
  const versions = `This link was made with LLVM ${sent.llvm}, and this is LLVM ${run.trace.llvm}.`;
  if (sent.digest === undefined) return versions;
  return `${versions} The result ${differs ? 'differs from' : 'is the same as'} the sender's.`;
}
