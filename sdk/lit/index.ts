// LLVM's lit tests, run as they are.

export { runCommand } from './command.ts';
export { ScriptError, Unsupported } from './errors.ts';
export { holds } from './features.ts';
export { failureExcerpt, formatLitResult, type ExcerptLine } from './format.ts';
export { fileCheck, readFile as readTestFile, type FileCheckResult } from './native.ts';
export type { Exit, Process, Tool } from './process.ts';
export type { CheckFailure, Comparison, LitResult, RunLineResult, Verdict } from './result.ts';
export { runLit, type LitOptions } from './runner.ts';
export { parseScript, type Directive, type Script } from './script.ts';
export { splitFile, type Part } from './split.ts';
export { pathSubstitution } from './substitute.ts';
export { parseCommandLine, type Command, type Pipeline } from './syntax.ts';
