// An outside compiler's run as JSON: in a link, a state file, or the answer of `dxstep serve`.

import * as v from 'valibot';
import type { Edit } from '../../schema/edits.ts';
import type { Capture, OutsideRecording } from '../core/outside.ts';
import { fromBase64Url, toBase64Url } from './base64.ts';

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const text = v.optional(v.string());
const edits = v.array(v.object({ at: count, remove: count, insert: v.array(v.string()) }));

const captureFields = {
  compiler: v.object({
    name: v.string(),
    kind: v.picklist(['clang', 'llc', 'opt', 'dxc']),
    version: v.string(),
    args: v.array(v.string()),
  }),
  status: v.picklist(['ok', 'error', 'crash', 'limit']),
  failure: v.nullable(v.object({ pass: v.string(), message: v.string(), stack: text })),
  diagnostics: v.array(
    v.object({
      severity: v.picklist(['error', 'warning', 'note']),
      message: v.string(),
      file: v.string(),
      line: v.nullable(count),
      column: v.nullable(count),
      notes: v.array(v.string()),
      pass: text,
    }),
  ),
  container: v.optional(v.pipe(v.string(), v.transform(fromBase64Url))),
  input: edits,
  steps: v.array(
    v.object({
      pass: v.string(),
      stage: v.picklist(['frontend', 'optimizer', 'backend']),
      unit: text,
      loop: text,
      note: text,
      printed: text,
      failed: v.optional(v.boolean()),
      edits,
    }),
  ),
};

/** Each list of edits is in order, and lies within the text that those before it made. */
function editsFit({ input, steps }: { input: Edit[]; steps: { edits: Edit[] }[] }): boolean {
  let lines = 0;
  return [input, ...steps.map((step) => step.edits)].every((list) => {
    let [next, growth] = [0, 0];
    for (const { at, remove, insert } of list) {
      if (at < next || at + remove > lines) return false;
      [next, growth] = [at + remove, growth + insert.length - remove];
    }
    lines += growth;
    return true;
  });
}

export const recordingSchema: v.GenericSchema<unknown, OutsideRecording> = v.pipe(
  v.object({ of: v.string(), ...captureFields }),
  v.check((recording) => editsFit(recording)),
);

export function captureToJson(capture: Capture): object {
  return { ...capture, container: capture.container && toBase64Url(capture.container) };
}

/** Throws if the JSON has another shape. */
export function captureFromJson(json: unknown): Capture {
  return v.parse(v.object(captureFields), json);
}
