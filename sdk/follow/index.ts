// Explains a run: each resource's story, source lines, operands by name, and the source before the first IR.

import type { Operands, SourceLink } from '../../schema/lines.ts';
import type { Ast, PreprocessedLine } from '../../schema/source.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { whyUnlocated } from '../core/located.ts';
import type { Run } from '../core/run.ts';
import { preprocessedSource, syntaxTree } from './frontend.ts';
import { sourceMap } from './lines.ts';
import { explainOperands } from './operands.ts';
import { followResources, type Story } from './story.ts';

export type * from '../../schema/lines.ts';
export type * from '../../schema/source.ts';
export type * from '../../schema/uses.ts';
export type { Word } from '../../schema/vocabulary.ts';
export type { SourcePlace } from '../../schema/places.ts';
export type { EventKind } from './events.ts';
export * from './frontend.ts';
export * from './graph.ts';
export * from './lines.ts';
export * from './operands.ts';
export * from './plain.ts';
export * from './search.ts';
export * from './story.ts';
export { resourceUses } from './uses.ts';

interface Answers {
  stories: Story[];
  /** These two describe the Trace's `output`. */
  sourceMap: SourceLink[];
  operands: Operands;
  /** These two are for HLSL. */
  preprocessed: PreprocessedLine[];
  ast: Ast;
}

/** Why a field of a RunExplanation is null. */
export interface Unexplained {
  field: keyof Answers;
  status: CommandError['status'];
  message: string;
}

/** A field is null where it does not apply, or for the reason that `unexplained` gives. */
export type RunExplanation = { [Field in keyof Answers]: Answers[Field] | null } & {
  unexplained: Unexplained[];
};

/** Everything here at once, as `--json` prints it. Only aborting rejects. */
export async function explainRun(run: Run, signal?: AbortSignal): Promise<RunExplanation> {
  const { status, options, steps } = run.trace;
  const unexplained: Unexplained[] = [];
  const ask = async <Field extends keyof Answers>(
    field: Field,
    applies: boolean,
    find: () => Promise<Answers[Field]>,
  ): Promise<Answers[Field] | null> => {
    try {
      // What exceeded a limit in the run would do so again, once for each question.
      return applies && status !== 'limit' ? await find() : null;
    } catch (error) {
      signal?.throwIfAborted();
      const { message } = error as Error;
      unexplained.push({
        field,
        status: error instanceof CommandError ? error.status : 'crash',
        message,
      });
      return null;
    }
  };
  const last = steps.length - 1;
  const isHlsl = options?.language === 'hlsl';
  const findLines = async (): Promise<SourceLink[]> => {
    const lost = await whyUnlocated(run, signal);
    if (lost) throw lost;
    return sourceMap(run, last, signal);
  };
  return {
    stories: await ask('stories', true, () => followResources(run, signal)),
    sourceMap: await ask('sourceMap', true, findLines),
    operands: await ask('operands', true, () => explainOperands(run, last, signal)),
    preprocessed: await ask('preprocessed', isHlsl, () => preprocessedSource(run, signal)),
    ast: await ask('ast', isHlsl, () => syntaxTree(run, signal)),
    unexplained,
  };
}
