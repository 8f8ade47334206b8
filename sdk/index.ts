// The JS API, apart from `createEngine`, which node.ts and browser.ts each add.

export { CommandError, type CallOptions, type Result } from '../wasm-bindings/runner.ts';
export type { Edit } from './core/edits.ts';
export { limits } from '../wasm-bindings/limits.ts';
export type { CompileRequest, SourceFile } from './core/request.ts';
export type { CompileOptions, Engine, EngineInfo, Run } from './core/run.ts';
export { quoteArguments, splitArguments } from './core/shell.ts';
export type * from './core/trace.ts';

export * from './compare/index.ts';
export * from './follow/index.ts';
export * from './lesson/index.ts';
export * from './link/index.ts';
export { formatLitResult, runLit, type LitOptions, type LitResult } from './lit/index.ts';
export * from './tables/index.ts';
export * from './reduce/index.ts';
export * from './report/index.ts';
export * from './tables/signatures.ts';
export * from './execute/index.ts';

export { exitCode } from './core/exit.ts';
export { replayingEngine, type Transcript } from './engine/transcript.ts';
export { formatExecution, formatSearch } from './execute/format.ts';
export { isThreadId, readSavedSettings, type SavedSettings } from './execute/saved.ts';
export { complaintsOf } from './execute/test.ts';
export { type Place } from './execute/types.ts';
export { failedChecks, linesWith, solvedFile } from './lesson/check.ts';
export { hashText } from './link/digest.ts';
export { isRecord, sourceFile, stateFromJson, stateToJson } from './link/state.ts';
export { normalize } from './lit/folder.ts';
export {
  chosenRunLine,
  excerpt,
  hasRunLine,
  type CheckFailure,
  type Comparison as CheckComparison,
  type RunLineResult,
} from './lit/index.ts';
export { unplacedTables } from './tables/inspect.ts';
