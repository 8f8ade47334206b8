// What the interpreter's tests share.

import { execute, firstStep, type ExecuteOptions } from '../../sdk/execute/index.ts';
import type { Run } from '../../sdk/node.ts';
import { compile } from './support.ts';

/** A buffer's YAML keys; `at` is its register, and `resource` has more keys for its binding. */
type Buffer = { at: string; Kind: string; resource?: object } & Record<string, unknown>;

/** JSON is YAML. */
export function pipeline(buffers: Record<string, Buffer>, more: object = {}) {
  const all = Object.entries(buffers).map(([Name, { at, Kind, resource, ...keys }]) => ({
    buffer: { Name, Format: 'Int32', ...keys },
    binding: {
      Name,
      Kind,
      DirectXBinding: { Register: Number(at.slice(1)), Space: 0 },
      ...resource,
    },
  }));
  return JSON.stringify({
    Buffers: all.filter(({ binding }) => binding.Kind !== 'Sampler').map(({ buffer }) => buffer),
    DescriptorSets: [{ Resources: all.map(({ binding }) => binding) }],
    ...more,
  });
}

export const output = (count: number, Format = 'Int32') => ({
  at: 'u0',
  Kind: 'RWStructuredBuffer',
  Format,
  FillSize: 4 * count,
});

export const input = (Data: unknown[], Format = 'Int32') => ({
  at: 't0',
  Kind: 'StructuredBuffer',
  Format,
  Data,
});

export const lastStep = (run: Run) => run.trace.steps.length - 1;

export async function compiled(source: string, args: string[] = []) {
  const run = await compile(source, ['-T', 'cs_6_6', ...args]);
  const { status, diagnostics, failure } = run.trace;
  if (status !== 'ok') throw new Error(JSON.stringify({ diagnostics, failure }));
  return run;
}

/** A buffer's values after the first IR has run, and after the final DXIL has. */
export async function bothEnds(run: Run, options: ExecuteOptions, name = 'Out') {
  const ends = [];
  for (const step of [firstStep(run), lastStep(run)]) {
    const { status, message, buffers } = await execute(run, step, options);
    if (status !== 'ok') throw new Error(`step ${step}: ${message}`);
    ends.push(buffers.find((buffer) => buffer.name === name)?.values.map(Number));
  }
  return ends;
}

export const twice = <T>(value: T) => [value, value];

/** A module whose `main` has this body, with `%out` a raw buffer at u0 and `%id` the thread. */
export function module(body: string, threads = 1, rest = '') {
  return `target triple = "dxil-pc-shadermodel6.6-compute"
define void @main() #0 {
entry:
  %handle = call target("dx.RawBuffer", i8, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %out = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i8, 1, 0) %handle, i32 0)
  %id = call i32 @llvm.dx.thread.id(i32 0)
${body}
  ret void
}
${rest}
attributes #0 = { "hlsl.shader"="compute" "hlsl.numthreads"="${threads},1,1" }
`;
}

/** Runs IR as it is written. */
export async function runIR(text: string, options: ExecuteOptions) {
  const run = await compile(text, ['--passes=verify', '--stock']);
  if (run.trace.status !== 'ok') throw new Error(JSON.stringify(run.trace.diagnostics));
  return execute(run, -1, options);
}
