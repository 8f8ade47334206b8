// The JS API, apart from `createEngine`, which node.ts and browser.ts each add.

export { CommandError, type CallOptions, type Result } from './api/commands.ts';
export type { CompileOptions } from './api/compile.ts';
export type { Engine, EngineInfo } from './api/engine.ts';
export type { Edit } from './api/history.ts';
export { limits } from './api/limits.ts';
export type { CompileRequest, SourceFile } from './api/request.ts';
export type { Run } from './api/run.ts';
export { quoteArguments, splitArguments } from './api/shell.ts';
export type * from './api/trace.ts';

export * from './compare/index.ts';
export * from './follow/index.ts';
export * from './lesson/index.ts';
export * from './link/index.ts';
export { formatLitResult, runLit, type LitOptions, type LitResult } from './lit/index.ts';
export * from './inspect/index.ts';
export * from './reduce/index.ts';
export * from './report/index.ts';
export * from './signatures/index.ts';
export * from './execute/index.ts';
