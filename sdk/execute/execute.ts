// Runs the compute shader of any step of a run.

import type { Execution, ShaderRequest, Triple } from '../../schema/execution.ts';
import { bytesOf, type Files } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { Engine, Run } from '../core/run.ts';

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
  signal?: AbortSignal;
}

export interface ExecuteOptions extends RunSettings {
  /** The `SV_DispatchThreadID` of the thread whose accesses are wanted. */
  thread?: Triple;
  /** Gives source lines too, which takes a second compilation the first time. */
  located?: boolean;
  /** How many scalars of each buffer are given as text. With 0, no buffers are given. */
  maxValues?: number;
  /** Receives what the suite's `offloader` would print. */
  onOutput?: (stream: 'stdout' | 'stderr', bytes: Uint8Array) => void;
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

/** The inputs that came with a run or, if none did, some made up from its bindings. */
export async function inputsOf(run: Run, signal?: AbortSignal): Promise<string> {
  const { engine, trace } = run;
  return givenInputs(run) ?? madeUpInputs(engine, run.ir(firstStep(run)), trace.output, signal);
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

/** What the commands that run a shader need besides its IR. */
export async function shaderCall(
  run: Run,
  settings: RunSettings,
): Promise<{ request: ShaderRequest; files: Files }> {
  const { waveSize, budget } = settings;
  const placed = run.trace.bindings.filter(({ name, register }) => name && register !== null);
  const registers = Object.fromEntries(placed.map(({ name, register }) => [name, register ?? 0]));
  const textureBuffers = placed.filter(({ kind }) => kind === 'TBuffer').map(({ name }) => name);
  const inputs = settings.inputs ?? (await inputsOf(run, settings.signal));
  return {
    request: { waveSize, budget, registers, textureBuffers },
    files: { inputs, container: run.container ?? '' },
  };
}

/**
 * Rejects with a CommandError if the inputs are malformed or the step has no compute shader.
 * Whatever stops the shader once it has begun is in the result.
 */
export async function execute(
  run: Run,
  step: number,
  options: ExecuteOptions = {},
): Promise<Execution> {
  const { thread, maxValues = 4096, onOutput, signal } = options;
  const { bindings, cbuffers } = run.trace;
  const { request, files } = await shaderCall(run, options);
  const result = await run.engine.attempt(
    'execute',
    {
      ...request,
      ...(thread && { thread, bindings, cbuffers }),
      maxValues,
      print: onOutput !== undefined,
    },
    {
      files: { ...files, ...(await run.snapshot('step', step, options.located, signal)) },
      timeLimit: run.request.timeLimit,
      onOutput,
      signal,
    },
  );
  if (result.status !== 'ok') throw new CommandError(result.status, result.message);
  for (const [index, buffer] of result.value.buffers.entries()) {
    buffer.bytes = result.files.get(String(index)) ?? new Uint8Array();
  }
  return result.value;
}
