// The JS API, apart from `createEngine`, which node.ts and browser.ts each add. An export is never taken back.

export { CommandError, type CallOptions, type Result } from '../wasm-bindings/runner.ts';
export type { Edit } from '../schema/edits.ts';
export { exitCode } from './core/exit.ts';
export { isMilestoneId, milestonesOf, type Milestone } from './core/milestones.ts';
export type { CaptureOptions, Compiler } from './core/compiler.ts';
export {
  describeCompiler,
  isBuiltInRun,
  type Capture,
  type OutsideRecording,
} from './core/outside.ts';
export { normalizePath } from '../wasm-bindings/path.ts';
export { limits } from '../wasm-bindings/limits.ts';
export { emptyTables } from './core/recording.ts';
export { unlessRefused } from './core/refusal.ts';
export { stockArguments, type CompileRequest, type SourceFile } from './core/request.ts';
export type { EngineInfo } from '../schema/requests.ts';
export type { CompileOptions, Engine, Run } from './core/run.ts';
export { quoteArguments, splitArguments } from './core/shell.ts';
export { decodeText, isUtf16 } from './core/text.ts';
export type * from './core/trace.ts';
export * from './core/verdict.ts';
export { withCompiler } from './engine/engine.ts';
export { recordingEngine, replayingEngine, type Transcript } from './engine/transcript.ts';

export * from './compare/index.ts';
export * from './follow/index.ts';
export * from './lesson/index.ts';
export * from './link/index.ts';
export {
  failureExcerpt,
  formatLitResult,
  runLit,
  type CheckFailure,
  type LitOptions,
  type LitResult,
  type RunLineResult,
} from './lit/index.ts';
export * from './tables/index.ts';
export * from './validate/index.ts';
export * from './reduce/index.ts';
export * from './report/index.ts';
export * from './result/index.ts';
export * from './tables/signatures.ts';
export * from './execute/index.ts';
