// What several commands ask or answer.

export interface SourceRequest {
  /** The file to compile, among those of the call. */
  file: string;
  args: string[];
  /** Use dxstep's extensions. */
  extended?: boolean;
}

/** `text` is for IR that does not load, which is cut by lines. */
export type CutLanguage = 'hlsl' | 'ir' | 'text';

export interface EngineInfo {
  llvm: string;
  /** The back end's passes, in LLVM's order. */
  backend: string[];
  /** Every name that `--passes` accepts. */
  passes: string[];
}
