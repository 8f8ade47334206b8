// What a link keeps about running its shader.

import * as v from 'valibot';
import type { Triple } from '../../schema/execution.ts';
import { ifValid } from '../link/state.ts';
import { waveSizes } from './execute.ts';

export interface SavedRunSettings {
  /** Absent until the user edits them. */
  inputs?: string;
  waveSize?: number;
  thread?: Triple;
}

/** A link may come from anyone, so whatever has the wrong shape is left out. */
export function runSettingsFromJson(json: unknown): SavedRunSettings {
  const axis = v.pipe(v.number(), v.integer(), v.minValue(0), v.ltValue(2 ** 32));
  const schema = v.object({
    inputs: ifValid(v.string()),
    waveSize: ifValid(v.picklist(waveSizes)),
    thread: ifValid(v.strictTuple([axis, axis, axis])),
  });
  return v.parse(v.fallback(schema, {}), json);
}
