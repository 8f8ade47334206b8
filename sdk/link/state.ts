// What a link or a state file holds, and its form as JSON.

import type { CompileRequest, SourceFile } from '../core/request.ts';
import { fromBase64Url, toBase64Url } from './base64.ts';

export interface LinkState {
  /** The first is compiled. */
  files: SourceFile[];
  args: string[];
  /** The id of the selected step. */
  step?: string;
  pane?: string;
  /** The sender's LLVM version. */
  llvm?: string;
  /** The `digestOf` the sender's run. */
  digest?: string;
  /** Any JSON, by pane id. It comes from the sender, so check it before use. */
  extras?: Record<string, unknown>;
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
export function linkRequest({ files, args }: LinkState): CompileRequest {
  return { files, args, disk: false };
}

/** A file that was read as bytes: as text, unless it is binary, as bitcode and containers are. */
export function sourceFile(name: string, content: SourceFile['content']): SourceFile {
  const keep = typeof content === 'string' || content.includes(0);
  return { name, content: keep ? content : new TextDecoder().decode(content) };
}

/** The short fields come first, so that they survive in a link that is cut short. */
export function stateToJson({ llvm, digest, args, step, pane, files, extras }: LinkState): object {
  return {
    llvm,
    digest,
    args,
    step,
    pane,
    files: files.map(({ name, content }) =>
      typeof content === 'string' ? { name, text: content } : { name, bytes: toBase64Url(content) },
    ),
    extras: extras && Object.keys(extras).length > 0 ? extras : undefined,
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}

function fileFromJson(json: unknown): SourceFile[] {
  if (!isRecord(json) || typeof json.name !== 'string') return [];
  const { name, text, bytes } = json;
  if (typeof text === 'string') return [{ name, content: text }];
  return typeof bytes === 'string' ? [{ name, content: fromBase64Url(bytes) }] : [];
}

/** Keeps the fields that have the right shape. Without a file there is no state. */
export function stateFromJson(json: unknown): LinkState | undefined {
  if (!isRecord(json) || !Array.isArray(json.files)) return undefined;
  const files = new Map<string, SourceFile>();
  for (const file of json.files.flatMap(fileFromJson)) {
    if (!files.has(file.name)) files.set(file.name, file);
  }
  if (files.size === 0) return undefined;

  const args: unknown[] = Array.isArray(json.args) ? json.args : [];
  const state: LinkState = {
    files: [...files.values()],
    args: args.filter((arg) => typeof arg === 'string'),
  };
  for (const key of ['step', 'pane', 'llvm', 'digest'] as const) {
    if (typeof json[key] === 'string') state[key] = json[key];
  }
  if (isRecord(json.extras) && isShallow(json.extras, linkLimits.depth)) state.extras = json.extras;
  return state;
}

export function checkFileCount(state: LinkState | undefined): void {
  if (state && state.files.length > linkLimits.files) {
    throw new LinkError('limit', `The limit of ${linkLimits.files} files in a link is exceeded.`);
  }
}
