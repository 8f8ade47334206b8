// What a link or a state file holds.

import type { CompileRequest, SourceFile } from '../api/request.ts';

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

/** What to compile for a state. It can never read the disk. */
export function linkRequest({ files, args }: LinkState): CompileRequest {
  return { files, args, disk: false };
}
