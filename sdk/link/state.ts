// What a link or a state file holds, and its form as JSON.

import * as v from 'valibot';
import type { OutsideRecording } from '../core/outside.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import { fromBase64Url, toBase64Url } from './base64.ts';
import { captureToJson, recordingSchema } from './recording.ts';

export interface LinkState {
  /** The first is compiled. */
  files: SourceFile[];
  args: string[];
  /** The id of the selected step or milestone. */
  step?: string;
  /** The IR is shown in its plain form. */
  plain?: boolean;
  pane?: string;
  /** The name of the resource that Story follows. */
  resource?: string;
  /** The sender's LLVM version. */
  llvm?: string;
  /** The `digestOf` the sender's run. */
  digest?: string;
  /** Any JSON, by pane id. It comes from the sender, so check it before use. */
  extras?: Record<string, unknown>;
  /** The run of an outside compiler, for a reader who does not have it. */
  recording?: OutsideRecording;
}

/** A link or state file is damaged, too large, or of an unknown version. */
export class LinkError extends Error {
  readonly status: 'error' | 'limit';
  /** What could still be read. It may be cut short or wrong. */
  readonly recovered: LinkState | undefined;

  constructor(status: LinkError['status'], message: string, recovered?: LinkState) {
    super(message);
    this.name = 'LinkError';
    this.status = status;
    this.recovered = recovered;
  }
}

export const linkLimits = {
  /** Room for two compared runs of the largest input, and for JSON's escapes. */
  inflatedBytes: 32 * 2 ** 20,
  files: 1000,
  /** Of arrays and objects within each other. */
  depth: 64,
};

/** What to compile for a state. It can never read the disk. */
export function linkRequest({ files, args, recording }: LinkState): CompileRequest {
  return { files, args, disk: false, ...(recording && { recording }) };
}

/** A file that was read as bytes: as text, unless it is binary, as bitcode and containers are. */
export function sourceFile(name: string, content: SourceFile['content']): SourceFile {
  const keep = typeof content === 'string' || content.includes(0);
  return { name, content: keep ? content : new TextDecoder().decode(content) };
}

/** The short fields come first, so that they survive in a link that is cut short. */
export function stateToJson(state: LinkState): object {
  const { llvm, digest, args, step, plain, pane, resource, files, extras, recording } = state;
  return {
    llvm,
    digest,
    args,
    step,
    plain: plain || undefined,
    pane,
    resource,
    files: files.map(({ name, content }) =>
      typeof content === 'string' ? { name, text: content } : { name, bytes: toBase64Url(content) },
    ),
    extras: extras && Object.keys(extras).length > 0 ? extras : undefined,
    recording: recording && captureToJson(recording),
  };
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

/** A field of the wrong shape is left out. */
export function ifValid<Schema extends v.GenericSchema>(
  schema: Schema,
): v.OptionalSchema<Schema, undefined> {
  return v.fallback(v.optional(schema), undefined);
}

/** So is an item of a list. */
function validItems<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  const present = (items: (Item | undefined)[]): Item[] => items.filter((one) => one !== undefined);
  return v.fallback(v.pipe(v.array(ifValid(item)), v.transform(present)), () => []);
}

const fileSchema = v.pipe(
  v.union([
    v.object({ name: v.string(), text: v.string() }),
    v.object({ name: v.string(), bytes: v.string() }),
  ]),
  v.transform((file) => ({
    name: file.name,
    content: 'text' in file ? file.text : fromBase64Url(file.bytes),
  })),
);

function firstOfEachName(files: SourceFile[]): SourceFile[] {
  const names = new Set<string>();
  return files.filter(({ name }) => !names.has(name) && names.add(name));
}

const stateSchema = v.object({
  files: v.pipe(validItems<SourceFile>(fileSchema), v.transform(firstOfEachName)),
  args: validItems(v.string()),
  step: ifValid(v.string()),
  plain: ifValid(v.boolean()),
  pane: ifValid(v.string()),
  resource: ifValid(v.string()),
  llvm: ifValid(v.string()),
  digest: ifValid(v.string()),
  recording: ifValid(recordingSchema),
  extras: ifValid(
    v.custom<Record<string, unknown>>(
      (json) => isRecord(json) && isShallow(json, linkLimits.depth),
    ),
  ),
});

/** Keeps the fields that have the right shape. Without a file there is no state. */
export function stateFromJson(json: unknown): LinkState | undefined {
  const { success, output } = v.safeParse(stateSchema, json);
  return success && output.files.length > 0 ? output : undefined;
}

export function checkFileCount(state: LinkState | undefined): void {
  if (state && state.files.length > linkLimits.files) {
    throw new LinkError('limit', `The limit of ${linkLimits.files} files in a link is exceeded.`);
  }
}
