// What a link keeps about running its shader.

import * as v from 'valibot';
import type { MeshName, Pair } from '../../schema/drawing.ts';
import type { Triple } from '../../schema/execution.ts';
import { toBase64Url } from '../link/base64.ts';
import { ifValid } from '../link/state.ts';
import { waveSizes } from './execute.ts';
import { encodePng, type Pixels } from './png.ts';
import type { LineStop } from './timeline.ts';

export const meshNames: MeshName[] = ['screen', 'quad', 'cube', 'sphere'];

export interface SavedRunSettings {
  /** Absent until the user edits them. */
  inputs?: string;
  waveSize?: number;
  partner?: string;
  mesh?: MeshName;
  values?: Record<string, number[]>;
  /** PNG files in base64url. */
  images?: Record<string, string>;
  /** What the debugger follows, and where it stands. */
  thread?: Triple;
  pixel?: Pair;
  vertex?: number;
  stop?: LineStop;
}

export function savedImage(pixels: Pixels): string {
  return toBase64Url(encodePng(pixels));
}

/** A link may come from anyone, so whatever has the wrong shape is left out. */
export function runSettingsFromJson(json: unknown): SavedRunSettings {
  const index = v.pipe(v.number(), v.integer(), v.minValue(0), v.ltValue(2 ** 32));
  const schema = v.object({
    inputs: ifValid(v.string()),
    waveSize: ifValid(v.picklist(waveSizes)),
    partner: ifValid(v.string()),
    mesh: ifValid(v.picklist(meshNames)),
    values: ifValid(v.record(v.string(), v.array(v.pipe(v.number(), v.finite())))),
    images: ifValid(v.record(v.string(), v.string())),
    thread: ifValid(v.strictTuple([index, index, index])),
    pixel: ifValid(v.strictTuple([index, index])),
    vertex: ifValid(index),
    stop: ifValid(v.object({ file: v.string(), line: index, visit: index })),
  });
  return v.parse(v.fallback(schema, {}), json);
}
