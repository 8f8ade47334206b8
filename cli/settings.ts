// The options of the subcommands that run a shader.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import {
  CommandError,
  exitCode,
  firstStep,
  meshNames,
  runSettingsFromJson,
  waveSizes,
  type ExecuteOptions,
  type Run,
} from '../sdk/node.ts';
import { formatProblems } from './format.ts';
import { orUsageError } from './input.ts';
import { UsageError, type Invocation } from './invocation.ts';
import { unknownStep } from './step.ts';
import { printable } from './text.ts';

export const settingsFlags = {
  'inputs=FILE': 'Take the inputs from this YAML file',
  'wave-size=N': 'Lanes in a wave (32)',
  'budget=N': 'Instructions that a run may take',
};

export const sceneFlags = {
  'size=WxH': 'Pixels in the picture (256x256)',
  'mesh=NAME': `Draw this mesh: ${meshNames.join(', ')}`,
  'with=ENTRY|FILE': 'The other shader of the draw; --with= for none',
};

/** Another file gets the same options, and its own entry point. */
async function readPartner(
  { engine, request }: Invocation,
  name: string,
): Promise<ExecuteOptions['partner']> {
  if (/^\w*$/.test(name) && !existsSync(name)) return name;
  const content = await orUsageError(name, readFile(name));
  const args = (request.args ?? []).filter(
    (arg, index, all) =>
      !/^[-/][TE]|^--(continue|after)=/.test(arg) && !/^[-/][TE]$/.test(all[index - 1] ?? ''),
  );
  const run = await engine.compile(
    { ...request, files: [{ name, content }], args },
    { lines: false },
  );
  if (run.trace.status === 'ok') return { run };
  process.stderr.write(formatProblems(run.trace));
  throw new CommandError('error', `${name} does not compile`);
}

async function readScene(invocation: Invocation): Promise<ExecuteOptions> {
  const { flags } = invocation;
  const scene: ExecuteOptions = {};
  const numbers = (name: string): number[] => (flags.get(name) ?? '').split(/[x,]/).map(parseFloat);
  const given = runSettingsFromJson({
    pixel: numbers('pixel'),
    vertex: Number(flags.get('vertex') || NaN),
    mesh: flags.get('mesh'),
  });
  const size = runSettingsFromJson({ pixel: numbers('size') }).pixel;
  const read = {
    pixel: [given.pixel, 'X,Y'],
    vertex: [given.vertex, 'a number'],
    mesh: [given.mesh, `one of ${meshNames.join(', ')}`],
    size: [
      size?.every((side) => side >= 1 && side <= 16384) ? size : undefined,
      'a width and a height of 1 to 16384, as in 640x480',
    ],
  } as const;
  for (const [name, [value, form]] of Object.entries(read)) {
    if (!flags.has(name)) continue;
    if (value === undefined) throw new UsageError(`--${name} takes ${form}`);
    Object.assign(scene, { [name]: value });
  }
  const other = flags.get('with');
  if (other !== undefined) scene.partner = await readPartner(invocation, other);
  return scene;
}

export function chosenStep(run: Run, id: string | undefined): number {
  if (id === undefined) return run.trace.steps.length - 1;
  const step = id === 'first' ? firstStep(run) : run.indexOf(id);
  if (step === undefined) throw unknownStep(run, id);
  return step;
}

/** The interpreter may refuse a shader or its inputs, and that is not wrong usage. */
export function orRefusal(status: Promise<number>): Promise<number> {
  return status.catch((error: unknown) => {
    if (!(error instanceof CommandError)) throw error;
    process.stderr.write(printable([`dxstep: ${error.message}`]));
    return exitCode[error.status];
  });
}

export async function readSettings(invocation: Invocation): Promise<ExecuteOptions> {
  const { flags, link } = invocation;
  const settings = { ...runSettingsFromJson(link?.extras?.run), ...(await readScene(invocation)) };
  const [path, thread] = [flags.get('inputs'), flags.get('thread')];
  if (flags.has('wave-size')) {
    settings.waveSize = Number(flags.get('wave-size'));
    if (!waveSizes.includes(settings.waveSize)) {
      throw new UsageError(`--wave-size takes one of ${waveSizes.join(', ')}`);
    }
  }
  if (flags.has('budget')) {
    settings.budget = Number(flags.get('budget'));
    if (!Number.isSafeInteger(settings.budget) || settings.budget < 1) {
      throw new UsageError('--budget takes a number of instructions');
    }
  }
  if (thread !== undefined) {
    const [x, y = 0, z = 0, ...more] = thread.split(',').map(Number);
    settings.thread = runSettingsFromJson({ thread: [x, y, z, ...more] }).thread;
    if (!settings.thread) throw new UsageError('--thread takes X, X,Y or X,Y,Z');
  }
  if (path !== undefined) {
    settings.inputs = await readFile(path, 'utf8').catch((error: Error) => {
      throw new UsageError(`cannot read ${path}: ${error.message}`);
    });
  }
  return settings;
}
