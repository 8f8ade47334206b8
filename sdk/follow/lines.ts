// Where things are in a step's text, and where they came from. Lines count from 1.

import type { Outline, SourceLink } from '../../schema/lines.ts';
import type { Run } from '../core/run.ts';
import { askAboutStep } from './ask.ts';

/** The lines of each function that a step's text defines. */
export function outline(run: Run, step: number, signal?: AbortSignal): Promise<Outline> {
  return run.engine.call('outline', {}, { files: { 'step.ll': run.ir(step) }, signal });
}

/** The source line of each instruction that has one. It comes from a second run, so the first is untouched. */
export function sourceMap(run: Run, step: number, signal?: AbortSignal): Promise<SourceLink[]> {
  return askAboutStep(run, 'source-map', step, { located: true, signal });
}
