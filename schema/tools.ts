// What LLVM's tools report besides their output.

/** An error of FileCheck's. Lines count from 1. */
export interface CheckFailure {
  message: string;
  /** The line of the check file; null for `--implicit-check-not`. */
  line: number | null;
  /** The text of that line. */
  directive: string;
  /** Remarks such as "scanning from here", with their line of the input if they have one. */
  notes: { message: string; inputLine: number | null }[];
}

export interface ComparisonEvent {
  comparison: { checkFile: string; inputFile: string; failures: CheckFailure[] };
}

/** Such as that the IR was upgraded. */
export interface NoteEvent {
  note: string;
}

export interface ToolExit {
  exit: number;
}

/** The real tool could do this, and ours cannot. */
export interface ToolRefusal {
  unsupported: string;
  otherTarget: boolean;
}

export interface Checks {
  /** `suffix` is such as `-NEXT`. */
  checks: { suffix: string; pattern: string }[];
  /** Patterns that must not occur. */
  removed: string[];
}
