// `dxstep compare FILE [OPTIONS] -- [FILE] [OPTIONS]`: whether two runs have the same result, and where they part.

import { compareRuns, exitCode, failureGoal, describeGoal, verdictOf } from '../../sdk/node.ts';
import type { CompileRequest, Run } from '../../sdk/node.ts';
import { readInput } from '../input.ts';
import { UsageError, type Invocation, type Subcommand } from '../invocation.ts';
import { printable } from '../text.ts';

const maxDiffLines = 60;

/** Without a file of its own it has the first's, and so its profile and entry point unless it names others. */
async function secondRequest(
  { engine, request, second = [] }: Invocation,
  first: Run,
): Promise<CompileRequest> {
  const { inputs, rest } = await engine.call('arguments', { args: second }, { disk: true });
  if (inputs.length > 0)
    return { ...request, ...(await readInput(engine, second, command)).request };
  const given = first.request.args ?? [];
  const { profile, entry } = first.trace.options ?? {};
  const inherit = (option: string, value?: string | null): string[] => {
    const isIn = (args: string[]): boolean =>
      args.some((arg) => /^[-/]/.test(arg) && arg[1] === option);
    return value && isIn(given) && !isIn(rest) ? [`-${option}`, value] : [];
  };
  return { ...request, args: [...inherit('T', profile), ...inherit('E', entry), ...rest] };
}

function outcomeOf({ trace }: Run): string {
  const failure = failureGoal(trace);
  return failure ? describeGoal(failure).replace(/^the /, '') : (verdictOf(trace) ?? trace.status);
}

async function formatDiff(a: Run, b: Run): Promise<string[]> {
  const [before = [], after = []] = [a, b].map(({ trace }) => trace.output.split('\n'));
  const [edits = []] = await a.engine.call('diffEach', { pairs: [[before, after]] });
  const lines = edits.flatMap(({ at, remove, insert }) => [
    `@@ line ${at + 1}`,
    ...before.slice(at, at + remove).map((line) => `-${line}`),
    ...insert.map((line) => `+${line}`),
  ]);
  const more = lines.length - maxDiffLines;
  return more > 0 ? [...lines.slice(0, maxDiffLines), `and ${more} more lines`] : lines;
}

const command: Subcommand = {
  summary: 'Compare the result with that of the [FILE] [OPTIONS] after --; exit 1 if they differ',
  takesTwo: true,
  async run(invocation): Promise<number> {
    const { engine, request, json, second } = invocation;
    if (!second) throw new UsageError('compare takes FILE [OPTIONS] -- [FILE] [OPTIONS]');
    const a = await engine.compile(request, { lines: false });
    const b = await engine.compile(await secondRequest(invocation, a), { lines: false });
    const { same, steps, parting, tables } = compareRuns(a, b);
    const pair = steps[parting ?? -1];
    const partsAt = (a.trace.steps[pair?.a ?? -1] ?? b.trace.steps[pair?.b ?? -1])?.id ?? null;
    const outcomes = { a: outcomeOf(a), b: outcomeOf(b) };
    if (json) {
      console.log(JSON.stringify({ same, partsAt, outcomes, tables }, null, 2));
    } else if (same) {
      process.stdout.write(printable([`The results are the same: ${outcomes.a}`]));
    } else {
      const bothEnd = a.trace.status === 'ok' && b.trace.status === 'ok';
      const lines = [
        `The results differ.${partsAt ? ` The runs part at ${partsAt}.` : ''}`,
        `first:  ${outcomes.a}`,
        `second: ${outcomes.b}`,
        ...tables.map(
          (row) => `${row.table}: ${row.name}: ${row.a ?? 'absent'} -> ${row.b ?? 'absent'}`,
        ),
        ...(bothEnd ? await formatDiff(a, b) : []),
      ];
      process.stdout.write(printable(lines));
    }
    return same ? exitCode.ok : exitCode.error;
  },
};

export default command;
