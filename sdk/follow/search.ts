// Finds the steps whose IR holds some text.

import { applyEdits } from '../core/edits.ts';
import type { Run } from '../core/run.ts';

/** A line of the text after a step. Step -1 is the input. */
export interface TextPlace {
  step: number;
  line: number;
}

/** Steps in a row that all hold the text. */
export interface TextSpan {
  first: TextPlace;
  last: TextPlace;
}

/** The text is one line or a part of one. The spans are in order, and there is none if no step holds it. */
export function searchSteps(run: Run, text: string): TextSpan[] {
  // Only the changed lines are read, and a line is kept as no more than whether it matches.
  const mark = (line: string): string => (line.includes(text) ? 'match' : '');
  const lines = run.ir(-1).split('\n').slice(0, -1).map(mark);
  const spans: TextSpan[] = [];
  for (let step = -1; step < run.trace.steps.length; step++) {
    const edits = step < 0 ? [] : run.edits(step);
    applyEdits(
      lines,
      edits.map((edit) => ({ ...edit, insert: edit.insert.map(mark) })),
    );
    const place = { step, line: lines.indexOf('match') + 1 };
    if (place.line === 0) continue;
    const open = spans.at(-1);
    if (open?.last.step === step - 1) open.last = place;
    else spans.push({ first: place, last: place });
  }
  return spans;
}
