// The inputs, outputs and state of a run's entry points, and how they are put in words.

import type {
  EntrySignatures,
  SignatureElement,
  Signatures,
  StageState,
} from '../../schema/signatures.ts';
import type { Run } from '../core/run.ts';

/** The signatures after a step. Rejects with a CommandError if its text is not IR. */
export async function signaturesOf(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<Signatures> {
  const files = await run.snapshot('step', step);
  return run.engine.call('signatures', {}, { files, signal });
}

const interpolations: Record<string, string> = {
  Constant: 'nointerpolation',
  Linear: 'linear',
  LinearCentroid: 'centroid',
  LinearNoperspective: 'noperspective',
  LinearNoperspectiveCentroid: 'noperspective centroid',
  LinearSample: 'sample',
  LinearNoperspectiveSample: 'noperspective sample',
};

/** An element's columns as HLSL would spell them, such as `TEXCOORD1–4` and `float3`. */
export function describeElement(
  element: SignatureElement,
): Record<'semantic' | 'type' | 'registers' | 'interpolation', string> {
  const { semantic, indices, type, register, mask, interpolation } = element;
  const span = (first = 0): string =>
    indices.length > 1 ? `${first}–${first + indices.length - 1}` : `${first}`;
  return {
    semantic: semantic + (indices.length > 1 || indices[0] !== 0 ? span(indices[0]) : ''),
    type: type + (mask.length > 1 ? mask.length : ''),
    registers: register === null ? 'none' : span(register),
    interpolation: interpolations[interpolation ?? ''] ?? interpolation ?? '',
  };
}

/** The elements that make one table. */
export interface ElementList {
  title: string;
  /** What `used` means for them. */
  verb: 'read' | 'written';
  elements: SignatureElement[];
}

/** The outputs of each stream that has any. Only a geometry shader has several. */
export function streamsOf({ outputs }: EntrySignatures): SignatureElement[][] {
  const streams = [...new Set(outputs.map(({ stream }) => stream))];
  return streams.map((number) => outputs.filter(({ stream }) => stream === number));
}

/** The signatures that are not empty. Each stream has registers of its own, and so a list. */
export function elementLists(entry: EntrySignatures): ElementList[] {
  const { inputs, patchConstants, state: { stage, streams = [] } = {} } = entry;
  const isMesh = stage === 'mesh';
  const outputs = streamsOf(entry).map((elements): ElementList => {
    const stream = elements[0]?.stream;
    const title = stream || streams.length > 1 ? `Outputs to stream ${stream}` : 'Outputs';
    return { title: isMesh ? 'Vertex outputs' : title, verb: 'written', elements };
  });
  const third: ElementList = {
    title: isMesh ? 'Primitive outputs' : 'Patch constants',
    verb: stage === 'domain' ? 'read' : 'written',
    elements: patchConstants,
  };
  const lists: ElementList[] = [
    { title: 'Inputs', verb: 'read', elements: inputs },
    ...(stage === 'domain' ? [third, ...outputs] : [...outputs, third]),
  ];
  return lists.filter(({ elements }) => elements.length > 0);
}

/** Each field that the stage has, with its label. */
export function describeState(state: StageState): [label: string, value: string][] {
  const { streams, threads, payloadSize } = state;
  return Object.entries({
    'Input primitive': state.inputPrimitive,
    Domain: state.domain,
    'Input control points': state.inputControlPoints,
    'Output control points': state.outputControlPoints,
    Partitioning: state.partitioning,
    'Output topology': state.outputTopology,
    'Max tessellation factor': state.maxTessFactor,
    'Max vertices': state.maxVertices,
    'Max primitives': state.maxPrimitives,
    Streams: streams && (streams.join(', ') || 'none'),
    Instances: state.instances,
    Threads: threads?.join(' × '),
    Payload: payloadSize === 0 ? 'none' : payloadSize && `${payloadSize} bytes`,
  }).flatMap(([label, value]) => (value === undefined ? [] : [[label, String(value)]]));
}
