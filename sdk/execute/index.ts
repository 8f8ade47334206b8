// The interpreter: runs or draws a shader at any step, and finds the step that changed its answer.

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
export { debug, type Debugged } from './debug.ts';
export { partnersOf, stageOf, type Partner } from './partner.ts';
export { decodePng, encodePng, type Pixels } from './png.ts';
export { drawsPicture, forPicture, pictureDifference, render, type Drawing } from './render.ts';
export { Timeline, type LineStop, type TracePoint } from './timeline.ts';
export { meshNames, savedImage, runSettingsFromJson, type SavedRunSettings } from './saved.ts';
export { runOffloadTest, type TestOptions, type TestResult } from './test.ts';
export type { LaneTrace, LineVisit, VariableValue } from '../../schema/debugging.ts';
export type { InputControl, MeshName, Pair, Picture } from '../../schema/drawing.ts';
export type {
  Access,
  BufferState,
  Execution,
  Triple,
  ValueDifference,
} from '../../schema/execution.ts';
