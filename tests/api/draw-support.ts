// What the tests of drawing share.

import { execute, firstStep, type ExecuteOptions } from '../../sdk/execute/index.ts';
import type { Run } from '../../sdk/node.ts';
import { lastStep } from './execute-support.ts';
import { engine } from './support.ts';

/** The entry point `PS` or `VS` of a source. */
export async function shader(source: string, entry = 'PS', args: string[] = []): Promise<Run> {
  const profile = ['-T', `${entry.toLowerCase()}_6_6`, '-E', entry];
  const files = [{ name: 'test.hlsl', content: source }];
  const run = await engine.compile({ files, args: [...profile, ...args] }, { lines: false });
  const { status, diagnostics, failure } = run.trace;
  if (status !== 'ok') throw new Error(JSON.stringify({ diagnostics, failure }));
  return run;
}

export const target = (Name: string, Width: number, Height: number, more: object = {}) => ({
  Name,
  Format: 'Float32',
  Channels: 1,
  OutputProps: { Width, Height, Depth: 1, ...more },
});

type Keys = { Bindings?: object; Buffers?: object[]; SampleCount?: number } & Record<
  string,
  unknown
>;

/** Each vertex is a position and one more number, `VALUE`. The target `Out` has one channel. */
export function scene(
  vertices: number[][],
  [width, height]: [number, number],
  { Bindings = {}, Buffers = [], SampleCount = 1, ...more }: Keys = {},
) {
  return JSON.stringify({
    Buffers: [
      { Name: 'Vertices', Format: 'Float32', Data: vertices.flat() },
      target('Out', width, height, { SampleCount }),
      ...Buffers,
    ],
    Bindings: {
      VertexBuffer: 'Vertices',
      VertexAttributes: [
        { Name: 'POSITION', Format: 'Float32', Channels: 4, Offset: 0 },
        { Name: 'VALUE', Format: 'Float32', Channels: 1, Offset: 16 },
      ],
      RenderTargets: ['Out'],
      ...Bindings,
    },
    ...more,
  });
}

/** A triangle over all of the target, whose value goes from 0 on the left to 1 on the right. */
export const whole = (z = 0.5, value?: number) => [
  [-1, 1, z, 1, value ?? 0],
  [-1, -3, z, 1, value ?? 0],
  [3, 1, z, 1, value ?? 2],
];

export async function valuesAt(run: Run, step: number, options: ExecuteOptions, name = 'Out') {
  const { status, message, buffers } = await execute(run, step, options);
  if (status !== 'ok') throw new Error(`step ${step}: ${message}`);
  return buffers.find((buffer) => buffer.name === name)!.values.map(Number);
}

/** A buffer after the draw, which must be the same from the first IR and from the final DXIL. */
export async function drawn(run: Run, inputs: string, name: string | undefined, other: Run) {
  const first = await valuesAt(
    run,
    firstStep(run),
    { inputs, partner: { run: other, step: 0 } },
    name,
  );
  const last = await valuesAt(run, lastStep(run), { inputs, partner: { run: other } }, name);
  const round = (values: number[]) => values.map((value) => Number(value.toFixed(4)) + 0);
  if (round(first).join() !== round(last).join())
    throw new Error(`${first.join()} became ${last.join()}`);
  return round(last);
}
