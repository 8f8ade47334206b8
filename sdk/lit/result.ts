// The result of a lit test: what `dxstep lit --json` prints and the page shows.

import type { CheckFailure } from '../../schema/tools.ts';

export type { CheckFailure };

/** lit's own verdicts. A test is `unresolved` if its directives are malformed. */
export type Verdict = 'pass' | 'fail' | 'xfail' | 'xpass' | 'unsupported' | 'unresolved' | 'limit';

/** One run of FileCheck. */
export interface Comparison {
  checkFile: string;
  /** The text that was checked. */
  input: string;
  failures: CheckFailure[];
}

export interface RunLineResult {
  /** Its place among the RUN lines, from 1, as `--run-line` counts. */
  number: number;
  /** Its first and last line in the file. */
  line: number;
  endLine: number;
  command: string;
  status: 'pass' | 'fail' | 'unsupported' | 'limit';
  /** Which command failed, or what is missing. */
  reason?: string;
  /** It is unsupported because it is for another target than DirectX. */
  otherTarget?: boolean;
  /** What was printed, and not piped or redirected. */
  output: string;
  comparisons: Comparison[];
  /** Such as that the IR was upgraded. */
  notes: string[];
}

export interface LitResult {
  file: string;
  verdict: Verdict;
  /** lit would exit with 0, and nothing that the verdict depends on was left out. */
  ok: boolean;
  /** One sentence on the verdict. */
  summary: string;
  lines: RunLineResult[];
}
