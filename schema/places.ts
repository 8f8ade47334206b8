// Places in the user's files. Lines and columns count from 1.

/** Where something is declared in HLSL. */
export interface Declared {
  file?: string;
  line?: number;
}

export interface SourcePlace {
  file: string;
  line: number;
}

export interface SourcePoint extends SourcePlace {
  column: number;
}
