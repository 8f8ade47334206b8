// For what is typed in the search box: the first and the last step whose IR holds it.

import type { VNode } from 'preact';
import { searchSteps, type Run, type TextPlace } from '../../sdk/browser.ts';
import { useQuery } from '../state/index.ts';
import { goToIR } from './Findings.tsx';

const typingPauseMs = 250;

export function TextSearch({ run, text }: { run: Run; text: string }): VNode | null {
  const { value: spans, loading } = useQuery(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, typingPauseMs));
      signal.throwIfAborted();
      return searchSteps(run, text);
    },
    [run, text],
  );
  const [first, last] = [spans?.at(0)?.first, spans?.at(-1)?.last];
  // It lies under the list, so that no row moves when it appears.
  if (loading || !first || !last) return null;
  const { steps } = run.trace;
  const row = (label: string, { step, line }: Partial<TextPlace> & { step: number }): VNode => (
    <p>
      {label}{' '}
      {step < 0 ? (
        'the input'
      ) : (
        <button type="button" class="link" onClick={() => goToIR(step, line)}>
          {steps[step]?.pass}
        </button>
      )}
    </p>
  );
  return (
    <div class="pass-found" role="group" aria-label="Steps whose IR holds the text">
      {row('First in the IR after', first)}
      {row('Last in it after', last)}
      {last.step + 1 < steps.length && row('Removed by', { step: last.step + 1 })}
    </div>
  );
}
