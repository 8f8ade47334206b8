// The operands of DirectX calls, types and metadata, by name.

import type { Explanation, Operands } from '../../schema/lines.ts';
import type { Run } from '../core/run.ts';
import { askAboutStep } from './ask.ts';

export function explainOperands(run: Run, step: number, signal?: AbortSignal): Promise<Operands> {
  return askAboutStep(run, 'operands', step, { signal });
}

/** What to say at a place in the IR: the innermost type there, or else the line's call or node. */
export function explanationsAt(
  { lines, types }: Operands,
  { line, column, lineText }: { line: number; column: number; lineText: string },
): Explanation[] {
  const covers = ({ text }: { text: string }): boolean => {
    const start = lineText.lastIndexOf(text, column - 1);
    return start >= 0 && column <= start + text.length;
  };
  const [innermost] = types.filter(covers).sort((a, b) => a.text.length - b.text.length);
  return innermost ? [innermost] : lines.filter((entry) => entry.line === line);
}
