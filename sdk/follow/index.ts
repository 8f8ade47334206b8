// Explains a run: each resource's story, source lines, operands by name, and the source before the first IR.

import type { Operands, SourceLink } from '../../schema/lines.ts';
import type { Ast, PreprocessedLine } from '../../schema/source.ts';
import type { Run } from '../core/run.ts';
import { preprocessedSource, syntaxTree } from './frontend.ts';
import { sourceMap } from './lines.ts';
import { explainOperands } from './operands.ts';
import { followResources, type Story } from './story.ts';

export type * from '../../schema/lines.ts';
export type * from '../../schema/source.ts';
export type * from '../../schema/uses.ts';
export type { SourcePlace } from '../../schema/places.ts';
export type { EventKind } from './events.ts';
export * from './frontend.ts';
export * from './lines.ts';
export * from './operands.ts';
export * from './story.ts';
export { resourceUses } from './uses.ts';

/** A field is null where it does not apply or could not be found. */
export interface RunExplanation {
  stories: Story[] | null;
  /** These two describe the Trace's `output`. */
  sourceMap: SourceLink[] | null;
  operands: Operands | null;
  /** These two are for HLSL. */
  preprocessed: PreprocessedLine[] | null;
  ast: Ast | null;
}

/** Everything here at once, as `--json` prints it. Never rejects. */
export async function explainRun(run: Run): Promise<RunExplanation> {
  const { status, options, steps } = run.trace;
  // What exceeded a limit in the run would do so again, once for each question.
  const ask = async <Value>(
    applies: boolean,
    find: () => Promise<Value>,
  ): Promise<Value | null> => {
    try {
      return applies && status !== 'limit' ? await find() : null;
    } catch {
      return null;
    }
  };
  const last = steps.length - 1;
  const isHlsl = options?.language === 'hlsl';
  return {
    stories: await ask(true, () => followResources(run)),
    sourceMap: await ask(true, () => sourceMap(run, last)),
    operands: await ask(true, () => explainOperands(run, last)),
    preprocessed: await ask(isHlsl, () => preprocessedSource(run)),
    ast: await ask(isHlsl, () => syntaxTree(run)),
  };
}
