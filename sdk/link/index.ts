// Links and state files; docs/links.md gives the formats.

export { digestOf, recordingOfRequest, recordRun, requestDigest, senderWarning } from './digest.ts';
export { decodeStateFile, encodeStateFile, isStateFile, stateFileSuffix } from './file.ts';
export { decodeLink, encodeLink, isLink, lengthWarning } from './link.ts';
export { captureFromJson, captureToJson } from './recording.ts';
export {
  LinkError,
  linkLimits,
  linkRequest,
  sourceFile,
  stateFromJson,
  stateToJson,
  type LinkState,
} from './state.ts';
