// The interpreter: runs a compute shader at any step, and finds the step that changed its answer.

export {
  execute,
  firstStep,
  givenInputs,
  inputsOf,
  waveSizes,
  type ExecuteOptions,
  type RunSettings,
} from './execute.ts';
export {
  describeDifference,
  describeDoubt,
  findMiscompile,
  type Difference as ResultDifference,
  type MiscompileSearch,
  type SearchOptions,
} from './miscompile.ts';
export { lookForMiscompile, mayCompute } from './look.ts';
export { isOffloadTest, offloadRequest } from './offload.ts';
export { runSettingsFromJson, type SavedRunSettings } from './saved.ts';
export { runOffloadTest, type TestOptions, type TestResult } from './test.ts';
export type {
  Access,
  BufferState,
  Execution,
  Triple,
  ValueDifference,
} from '../../schema/execution.ts';
