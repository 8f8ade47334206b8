// A step's shader as a picture.

import type { InputControl, Pair, Picture } from '../../schema/drawing.ts';
import type { Execution } from '../../schema/execution.ts';
import type { Run } from '../core/run.ts';
import { execute, givenInputs, type ExecuteOptions, type RunSettings } from './execute.ts';
import { stageOf } from './partner.ts';
import type { Pixels } from './png.ts';

const defaultSize: Pair = [256, 256];

export interface Drawing extends Execution {
  /** The first target, or else the first texture that is written. */
  picture: Picture | undefined;
  pictures: Picture[];
  controls: InputControl[];
}

/** Whether it has a vertex or pixel shader, or a compute shader that writes a 2D texture. */
export function drawsPicture(run: Run): boolean {
  const { signatures, bindings, heap = [] } = run.trace;
  const stage = stageOf(run);
  const stages = stage ? [stage] : (signatures?.entries.map(({ state }) => state?.stage) ?? []);
  if (stages.includes('vertex') || stages.includes('pixel')) return true;
  const written = [...bindings, ...heap].filter((one) => one.class === 'UAV');
  return stage === 'compute' && written.some(({ kind }) => kind === 'Texture2D');
}

/** The same settings, with made-up inputs of a picture's size if there are no others. */
export function forPicture<Settings extends RunSettings>(run: Run, settings: Settings): Settings {
  const hasInputs = (settings.inputs ?? givenInputs(run)) !== undefined;
  return hasInputs || settings.size ? settings : { ...settings, size: defaultSize };
}

/** It rejects as `execute` does. If the shader stops, the picture has what was drawn until then. */
export async function render(
  run: Run,
  step: number,
  options: ExecuteOptions = {},
): Promise<Drawing> {
  const execution = await execute(run, step, {
    maxValues: 0,
    ...forPicture(run, options),
    pictures: true,
  });
  const { pictures = [], controls = [] } = execution;
  return {
    ...execution,
    picture: pictures.find(({ role }) => role !== 'read'),
    pictures,
    controls,
  };
}

/** Black where two pictures of one size agree. Any difference is made bright enough to see. */
export function pictureDifference(before: Pixels, after: Pixels): Pixels & { changed: number } {
  const bytes = new Uint8Array(before.bytes.length);
  let changed = 0;
  for (let at = 0; at < bytes.length; at += 4) {
    const apart = [0, 1, 2, 3].map((i) =>
      Math.abs((before.bytes[at + i] ?? 0) - (after.bytes[at + i] ?? 0)),
    );
    const most = Math.max(...apart);
    const light = most && Math.min(96 + 2 * most, 255);
    bytes.set([light, Math.min(most, light), light, 255], at);
    if (most > 0) changed++;
  }
  return { width: before.width, height: before.height, bytes, changed };
}
