// Shrinks an input while it keeps its symptom: a crash, an error, a broken rule or a wrong value.

import type { Engine } from '../core/run.ts';
import { limits } from '../../wasm-bindings/limits.ts';
import type { CompileRequest } from '../core/request.ts';
import { findAim } from './aim.ts';
import type { Goal } from './goal.ts';
import { Search } from './search.ts';
import { findStart, type StartOptions } from './start.ts';

export { describeGoal, failureGoal, invalidGoal, type Goal } from './goal.ts';
export { ReduceError } from './aim.ts';

/** The best result so far. */
export interface Reduction {
  goal: Goal;
  /** The name of the reduced file: the compiled one or, in a run that continues from an edit, the edit. */
  file: string;
  text: string;
  /** Compiles `text` to what was kept. Its options differ from those given only where they must. */
  request: CompileRequest;
  lines: number;
  /** Of the text that the reduction started from. */
  originalLines: number;
  /** Candidates compiled. */
  tried: number;
  /** The kind of cut that was tried last. */
  pass: string;
  /** The signal ended it, so a smaller result may exist. */
  stopped: boolean;
}

export interface ReduceOptions extends StartOptions {
  /** Called at the start, and after each candidate. */
  onProgress?: (best: Reduction) => void;
}

/** A candidate may loop where the input did not, so it gets a multiple of the input's time. */
const patience = { factor: 4, leastSeconds: 3 };

function describeText(
  request: CompileRequest,
  file: string,
): Pick<Reduction, 'text' | 'request' | 'lines'> {
  const content = request.files.find(({ name }) => name === file)?.content;
  const text = typeof content === 'string' ? content : '';
  return { text, request, lines: text === '' ? 0 : text.trimEnd().split('\n').length };
}

/**
 * Aborting the signal ends the reduction with the best result so far; it rejects only if the
 * input's own run has not ended by then. Rejects with a ReduceError if there is nothing to keep.
 */
export async function reduce(
  engine: Engine,
  request: CompileRequest,
  options: ReduceOptions = {},
): Promise<Reduction> {
  const { signal, onProgress } = options;
  const began = performance.now();
  const aim = await findAim(engine, request, options);
  const start = await findStart(aim, options);
  const { goal } = aim;
  const { language, entry, file } = start;
  const timeLimit = Math.min(
    Math.max((patience.factor * (performance.now() - began)) / 1000, patience.leastSeconds),
    request.timeLimit ?? limits.seconds,
  );

  const first = describeText(start.request(start.text), file);
  let best: Reduction = {
    goal,
    file,
    ...first,
    originalLines: first.lines,
    tried: 0,
    pass: '',
    stopped: false,
  };
  onProgress?.(best);

  const accept = async (text: string, pass: string): Promise<boolean> => {
    const candidate = start.request(text);
    const kept = await aim.accepts({ ...candidate, timeLimit });
    best = { ...best, ...(kept && describeText(candidate, file)), tried: best.tried + 1, pass };
    onProgress?.(best);
    return kept;
  };

  try {
    await new Search(engine, start.text, { language, entry, signal, accept }).run();
  } catch (error) {
    if (!signal?.aborted) throw error;
    return { ...best, stopped: true };
  }
  return best;
}
