// `dxstep search FILE --text=TEXT`: the first and the last step whose IR holds the text.

import { exitCode, searchSteps, type Run, type TextPlace, type TextSpan } from '../../sdk/node.ts';
import { formatProblems } from '../format.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { printable } from '../text.ts';

const idOf = (run: Run, step: number): string => run.trace.steps[step]?.id ?? 'input';

function formatSpan(run: Run, { first, last }: TextSpan): string[] {
  const row = (label: string, { step, line }: TextPlace): string =>
    `${label} ${idOf(run, step)}, line ${line}: ${run.ir(step).split('\n', line).at(-1)?.trim()}`;
  const next = run.trace.steps[last.step + 1];
  return [row('first:', first), row('last: ', last), ...(next ? [`gone:  ${next.id}`] : [])];
}

export default {
  summary: 'Name the first and the last step whose IR holds some text',
  flags: { 'text=TEXT': 'A line of IR, or part of one' },
  async run({ engine, request, json, flags }): Promise<number> {
    const text = flags.get('text');
    if (!text || text.includes('\n'))
      throw new UsageError('--text takes a line of IR, or part of one');
    const run = await engine.compile(request, { lines: false });
    if (run.trace.status !== 'ok') process.stderr.write(formatProblems(run.trace));
    const spans = searchSteps(run, text);
    const named = (place: TextPlace): object => ({ ...place, id: idOf(run, place.step) });
    if (json) {
      const all = spans.map(({ first, last }) => ({ first: named(first), last: named(last) }));
      console.log(JSON.stringify(all, null, 2));
    } else {
      const lines = spans.flatMap((span) => formatSpan(run, span));
      process.stdout.write(printable(lines.length > 0 ? lines : ['No step holds that text.']));
    }
    return spans.length > 0 ? exitCode.ok : exitCode.error;
  },
} satisfies Subcommand;
