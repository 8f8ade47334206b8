// `dxstep render FILE -o OUT.png`: draws a shader with the interpreter.

import { readFile } from 'node:fs/promises';
import {
  encodePng,
  exitCode,
  render,
  runSettingsFromJson,
  type ExecuteOptions,
  type Run,
} from '../../sdk/node.ts';
import { formatRemarks, printResult } from '../execution.ts';
import { formatProblems } from '../format.ts';
import { orUsageError } from '../input.ts';
import { UsageError, type Invocation, type Subcommand } from '../invocation.ts';
import { checkOutputs, writeOutput } from '../outputs.ts';
import { chosenStep, orRefusal, readSettings, sceneFlags, settingsFlags } from '../settings.ts';
import { printable } from '../text.ts';

function split(flag: string, text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new UsageError(`--${flag} takes a name, '=' and a value`);
  return [text.slice(0, at), text.slice(at + 1)];
}

async function readChanges({
  repeated,
}: Invocation): Promise<Required<Pick<ExecuteOptions, 'values' | 'images'>>> {
  const given = repeated('set').map((text) => split('set', text));
  const { values } = runSettingsFromJson({
    values: Object.fromEntries(
      given.map(([name, text]) => [name, text.split(',').map(parseFloat)]),
    ),
  });
  if (!values) throw new UsageError('--set takes numbers, as in --set=Tint=1,0.5,0');
  const images: Record<string, Uint8Array> = {};
  for (const [name, path] of repeated('image').map((text) => split('image', text)))
    images[name] = await orUsageError(path, readFile(path));
  return { values, images };
}

function checkNames(what: string, given: object, known: string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(
      `there is no ${what} '${unknown}'; there are: ${known.join(', ') || 'none'}`,
    );
}

async function draw(run: Run, invocation: Invocation, path: string): Promise<number> {
  const { flags, json } = invocation;
  const [settings, { values, images }] = [
    await readSettings(invocation),
    await readChanges(invocation),
  ];
  const drawing = await render(run, chosenStep(run, flags.get('step')), {
    ...settings,
    values: { ...settings.values, ...values },
    images: { ...settings.images, ...images },
  });
  const { status, pictures, controls } = drawing;
  const wanted = flags.get('target');
  checkNames(
    'member',
    values,
    controls.map(({ name }) => name),
  );
  checkNames(
    'texture',
    images,
    pictures.map(({ buffer }) => buffer),
  );
  checkNames(
    'picture',
    wanted === undefined ? {} : { [wanted]: true },
    pictures.map(({ name }) => name),
  );
  const picture = pictures.find(({ name }) => name === wanted) ?? drawing.picture;
  if (json) printResult(json, drawing, '');
  else process.stderr.write(printable(formatRemarks(drawing)));
  if (status !== 'ok') return status === 'limit' ? exitCode.limit : exitCode.error;
  if (!picture) {
    console.error('dxstep: the shader writes no render target and no texture');
    return exitCode.error;
  }
  await writeOutput(path, encodePng(picture));
  return exitCode.ok;
}

const command: Subcommand = {
  summary: 'Draw a vertex, pixel or compute shader as a PNG, without a GPU',
  flags: {
    'output=PNG': 'Write the picture here; -o PNG is the same',
    'step=ID': "Draw this step's IR, or with 'first' the first, and not the final DXIL",
    ...settingsFlags,
    ...sceneFlags,
    'set=NAME=X,Y': "Give a cbuffer's member this value; may be repeated",
    'image=NAME=PNG': 'Show this image in that texture; may be repeated',
    'target=NAME': 'Write this target or texture, and not the first',
  },
  async run(invocation): Promise<number> {
    const { engine, request, flags, inputs, json } = invocation;
    const path = flags.get('output');
    if (!path || (json && path === '-'))
      throw new UsageError('render needs -o and the name of a PNG file');
    const run = await engine.compile(request, { lines: false });
    const read = [
      flags.get('inputs'),
      flags.get('with'),
      ...invocation.repeated('image').map((text) => split('image', text)[1]),
    ];
    checkOutputs(
      [['-o', path]],
      [...inputs, ...run.includes.map(({ name }) => name), ...read.flatMap((name) => name ?? [])],
    );
    const { status, steps } = run.trace;
    process.stderr.write(formatProblems(run.trace));
    // The steps before a failure can still be drawn.
    if (status !== 'ok' && !(flags.has('step') && steps.length > 1)) return exitCode[status];
    return orRefusal(draw(run, invocation, path));
  },
};

export default command;
