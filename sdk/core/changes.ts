// What a request changes in LLVM's pipeline.

import type { CompileRequest } from './request.ts';
import type { Run } from './run.ts';

export interface PipelineChanges {
  /** The passes that are turned off. */
  skipped: string[];
  /** The file that the run continues from. */
  edit?: string;
}

export function changesOf({ args = [] }: CompileRequest): PipelineChanges {
  const valuesOf = (option: string): string[] =>
    args.filter((arg) => arg.startsWith(option)).map((arg) => arg.slice(option.length));
  const skipped = valuesOf('--skip=').flatMap((list) => list.split(','));
  return {
    skipped: [...new Set(skipped.filter(Boolean))],
    edit: valuesOf('--continue=').at(-1) || undefined,
  };
}

/** The passes that the run went without. LLVM runs some even when they are turned off. */
export function passesLeftOut(run: Run): string[] {
  const { steps } = run.trace;
  const since = run.indexOf('dxstep-edit') ?? -1;
  const ran = (pass: string): boolean => steps.findLastIndex((step) => step.pass === pass) > since;
  return changesOf(run.request).skipped.filter((pass) => !ran(pass));
}
