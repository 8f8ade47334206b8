// Runs the shader of any step of a run.

import type { TraceKind } from '../../schema/debugging.ts';
import type { MeshName, Pair } from '../../schema/drawing.ts';
import type { Execution, ShaderRegisters, ShaderRequest, Triple } from '../../schema/execution.ts';
import { bytesOf, type Files } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { remember } from '../core/remember.ts';
import type { Engine, Run } from '../core/run.ts';
import { fromBase64Url } from '../link/base64.ts';
import { findPartner, type Partner } from './partner.ts';
import { decodePng, type Pixels } from './png.ts';

/** A file of this name among a run's holds its inputs. */
export const inputsFile = 'pipeline.yaml';

export const waveSizes = [4, 8, 16, 32, 64, 128];

export interface RunSettings {
  /** A pipeline in the YAML of LLVM's offload-test-suite. By default, those of `inputsOf(run)`. */
  inputs?: string;
  /** 32 by default. The shader's own `[WaveSize]` comes first. */
  waveSize?: number;
  /** Of instructions, each on one scalar of one thread. */
  budget?: number;
  /** The other shader of a draw. By default, the nearest in the file that fits. */
  partner?: Partner;
  /** Of the render targets. With it, a compute shader's made-up inputs give a picture too. */
  size?: Pair;
  /** These three change the inputs: their `Mesh`, their cbuffers' members, and their textures. */
  mesh?: MeshName;
  values?: Record<string, number[]>;
  /** PNG files, as bytes or in base64url. */
  images?: Record<string, Uint8Array | string>;
  /** Does the work in place of the run's own. */
  engine?: Engine;
  signal?: AbortSignal;
}

export interface ExecuteOptions extends RunSettings {
  /** The `SV_DispatchThreadID` of the thread whose accesses are wanted. */
  thread?: Triple;
  /** The same for a draw. In a vertex shader, a pixel stands for the nearest vertex of its triangle. */
  pixel?: Pair;
  vertex?: number;
  /** Gives source lines too, which takes a second compilation the first time. */
  located?: boolean;
  /** How many scalars of each buffer are given as text. With 0, no buffers are given. */
  maxValues?: number;
  /** Gives the targets and textures as pictures, and the controls. */
  pictures?: boolean;
  /** Draws one pixel for each square of this side. */
  coarse?: number;
  /** Receives what the suite's `offloader` would print. */
  onOutput?: (stream: 'stdout' | 'stderr', bytes: Uint8Array) => void;
}

interface Call {
  request: ShaderRequest;
  files: Files;
}

/** The first step that has IR: the input itself, unless it is HLSL or had to be upgraded. */
export function firstStep(run: Run): number {
  const [first] = run.trace.steps;
  return first?.stage === 'frontend' || first?.stage === 'upgrade' ? 0 : -1;
}

/** The inputs that came with a run's files, as those of an offload test do. */
export function givenInputs(run: Run): string | undefined {
  const file = run.request.files.slice(1).find(({ name }) => name === inputsFile);
  return file && new TextDecoder().decode(bytesOf(file.content));
}

function registersOf({ trace }: Run): ShaderRegisters {
  const placed = trace.bindings.filter(({ name, register }) => name && register !== null);
  return {
    registers: Object.fromEntries(placed.map(({ name, register }) => [name, register ?? 0])),
    textureBuffers: placed.filter(({ kind }) => kind === 'TBuffer').map(({ name }) => name),
  };
}

const lastIR = (run: Run): string => run.ir(run.trace.steps.length - 1);

/** What is known of the shaders, whatever their inputs. */
async function describeShaders(run: Run, settings: RunSettings): Promise<Call & { other?: Run }> {
  const { partner, engine = run.engine, signal } = settings;
  const { run: other, step } =
    typeof partner === 'object'
      ? partner
      : { run: await findPartner(run, partner, engine, signal), step: undefined };
  const { bindings, cbuffers } = run.trace;
  const request = { ...registersOf(run), bindings, cbuffers, size: settings.size };
  const files = { 'last.ll': lastIR(run), container: run.container ?? '' };
  if (!other) return { request, files };
  const isNew = ({ name }: { name: string }): boolean => !cbuffers.some((one) => one.name === name);
  return {
    other,
    request: {
      ...request,
      partner: registersOf(other),
      bindings: [...bindings, ...other.trace.bindings],
      cbuffers: [...cbuffers, ...other.trace.cbuffers.filter(isNew)],
    },
    files: {
      ...files,
      'partner.ll': step === undefined ? lastIR(other) : other.ir(step),
      'partner.last.ll': lastIR(other),
      'partner.container': other.container ?? '',
    },
  };
}

/** The inputs that came with a run or, if none did, some made up from its bindings. */
export async function inputsOf(
  run: Run,
  signal?: AbortSignal,
  settings: RunSettings = {},
): Promise<string> {
  const { partner, size, engine = run.engine } = settings;
  const make = async (signal?: AbortSignal): Promise<string> => {
    const atEnd = typeof partner === 'object' ? { run: partner.run } : partner;
    const { request, files, other } = await describeShaders(run, {
      partner: atEnd,
      size,
      engine,
      signal,
    });
    files['first.ll'] = run.ir(firstStep(run));
    if (other) files['partner.first.ll'] = other.ir(firstStep(other));
    return engine.call('defaultInputs', request, { files, signal });
  };
  const key = JSON.stringify(['inputs', typeof partner === 'string' && partner, size]);
  return (
    givenInputs(run) ??
    (typeof partner === 'object' ? make(signal) : remember(run, key, signal, make))
  );
}

export function madeUpInputs(
  engine: Engine,
  firstIR: string,
  lastIR: string,
  signal?: AbortSignal,
): Promise<string> {
  const files = { 'first.ll': firstIR, 'last.ll': lastIR };
  return engine.call('defaultInputs', {}, { files, signal });
}

// An animation asks for the same images at each frame.
const decoded = new WeakMap<object, [string, Pixels][]>();

function decodeImages(images: NonNullable<RunSettings['images']>): [string, Pixels][] {
  const all =
    decoded.get(images) ??
    Object.entries(images).map(([name, file]): [string, Pixels] => [
      name,
      decodePng(typeof file === 'string' ? fromBase64Url(file) : file, `the image for ${name}`),
    ]);
  decoded.set(images, all);
  return all;
}

/** What the commands that run a shader need besides its IR. */
export async function shaderCall(run: Run, settings: RunSettings): Promise<Call> {
  const { waveSize, budget, mesh, values = {}, signal } = settings;
  const { request, files } = await describeShaders(run, settings);
  const images = decodeImages(settings.images ?? {});
  for (const [name, { bytes }] of images) files[`image ${name}`] = bytes;
  files.inputs = settings.inputs ?? (await inputsOf(run, signal, settings));
  return {
    request: {
      ...request,
      waveSize,
      budget,
      mesh,
      values: Object.fromEntries(
        Object.entries(values).map(([name, all]) => [name, all.map(String)]),
      ),
      images: Object.fromEntries(
        images.map(([name, { width, height }]) => [name, [width, height]]),
      ),
    },
    files,
  };
}

/** Runs the snapshot `step` among `texts`, as the shader of `run`. */
export async function executeText(
  run: Run,
  texts: Files,
  options: ExecuteOptions,
  trace?: TraceKind,
): Promise<Execution> {
  const { thread, pixel, vertex, pictures, coarse, maxValues = 4096, onOutput, signal } = options;
  const { request, files } = await shaderCall(run, options);
  const print = onOutput !== undefined;
  const result = await (options.engine ?? run.engine).attempt(
    'execute',
    { ...request, thread, pixel, vertex, trace, pictures, coarse, maxValues, print },
    { files: { ...files, ...texts }, timeLimit: run.request.timeLimit, onOutput, signal },
  );
  if (result.status !== 'ok') throw new CommandError(result.status, result.message);
  const bytes = (name: string): Uint8Array => result.files.get(name) ?? new Uint8Array();
  result.value.buffers.forEach((buffer, index) => (buffer.bytes = bytes(`${index}`)));
  result.value.pictures?.forEach((picture, index) => (picture.bytes = bytes(`picture ${index}`)));
  return result.value;
}

/**
 * Rejects with a CommandError if the inputs are malformed or the step has no shader that can be run.
 * Whatever stops the shader once it has begun is in the result.
 */
export async function execute(
  run: Run,
  step: number,
  options: ExecuteOptions = {},
): Promise<Execution> {
  const texts = await run.snapshot('step', step, options.located, options.signal);
  return executeText(run, texts, options);
}
