// `dxstep compare FILE [OPTIONS] -- [FILE] [OPTIONS]`: whether two runs have the same result, and where they part.

import {
  compareInFull,
  describeOutcome,
  exitCode,
  withCompiler,
  type CompileRequest,
  type ExecuteOptions,
  type FullComparison,
  type Run,
} from '../../sdk/node.ts';
import { readInput } from '../input.ts';
import { UsageError, type Invocation, type Subcommand } from '../invocation.ts';
import { readSettings, settingsFlags } from '../settings.ts';
import { printable, table } from '../text.ts';

const maxDiffLines = 60;

/** Without a file of its own it has the first's, and so its profile and entry point unless it names others. */
async function secondRequest(
  { engine, request, second }: Invocation,
  first: Run,
): Promise<CompileRequest> {
  const words = second?.words ?? [];
  const { inputs, rest } = await engine.call('arguments', { args: words }, { disk: true });
  if (inputs.length > 0)
    return { ...request, ...(await readInput(engine, words, command)).request };
  const given = first.request.args ?? [];
  const { profile, entry } = first.trace.options ?? {};
  const inherit = (option: string, value?: string | null): string[] => {
    const isIn = (args: string[]): boolean =>
      args.some((arg) => /^[-/]/.test(arg) && arg[1] === option);
    return value && isIn(given) && !isIn(rest) ? [`-${option}`, value] : [];
  };
  return {
    ...request,
    recording: undefined,
    args: [...inherit('T', profile), ...inherit('E', entry), ...rest],
  };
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

interface Report extends Pick<FullComparison, 'same' | 'tables' | 'operations' | 'values'> {
  partsAt: string | null;
  outcomes: { a: string; b: string };
  /** Only where the passes differ: the step at which each run ends each milestone. */
  milestones?: { title: string; a: string | null; b: string | null }[];
}

async function report(a: Run, b: Run, settings: ExecuteOptions): Promise<Report> {
  const { same, steps, parting, tables, operations, values } = await compareInFull(a, b, settings);
  const idIn = ({ trace }: Run, step?: number | null): string | null =>
    trace.steps[step ?? -1]?.id ?? null;
  const pair = steps[parting ?? -1];
  const milestones = steps.flatMap((row) =>
    row.milestone ? { title: row.milestone, a: idIn(a, row.a), b: idIn(b, row.b) } : [],
  );
  return {
    same,
    partsAt: idIn(a, pair?.a) ?? idIn(b, pair?.b),
    outcomes: { a: describeOutcome(a), b: describeOutcome(b) },
    tables,
    operations,
    values,
    ...(milestones.length > 0 && { milestones }),
  };
}

function formatDifferences({ tables, operations = [], values }: Report): string[] {
  const counts = operations.flatMap(({ name, a, b }) => (a === b ? [] : `${name} ${a} -> ${b}`));
  return [
    ...tables.map(
      (row) => `${row.table}: ${row.name}: ${row.a ?? 'absent'} -> ${row.b ?? 'absent'}`,
    ),
    ...(counts.length > 0 ? [`operations: ${counts.join(', ')}`] : []),
    `values: ${values.text}`,
  ];
}

async function formatPair(a: Run, b: Run, found: Report): Promise<string[]> {
  const { same, partsAt, outcomes, milestones } = found;
  if (same) return [`The results are the same: ${outcomes.a}`];
  const bothEnd = a.trace.status === 'ok' && b.trace.status === 'ok';
  const aligned = milestones?.map((row) => [row.title, row.a ?? '-', row.b ?? '-']);
  return [
    `The results differ.${partsAt ? ` The runs part at ${partsAt}.` : ''}`,
    `first:  ${outcomes.a}`,
    `second: ${outcomes.b}`,
    ...formatDifferences(found),
    ...(aligned ? ['The passes differ. Each milestone ends at:', ...table(aligned)] : []),
    ...(bothEnd && !aligned ? await formatDiff(a, b) : []),
  ];
}

type Row = Report & { name: string; version: string };

function formatTable(rows: Row[]): string[] {
  const cells = rows.map(
    ({ name, version, same, partsAt, outcomes, operations, tables, values }, index) => {
      const parts = same ? 'the same' : (partsAt ?? 'differs');
      const rest = index === 0 ? [] : [parts, tables.length > 0 ? 'differ' : 'same', values.result];
      const total = operations?.reduce((sum, { b }) => sum + b, 0);
      return [name, version.slice(0, 40), outcomes.b.slice(0, 60), String(total ?? '-'), ...rest];
    },
  );
  return [
    ...table([
      ['Compiler', 'Version', 'Result', 'Instructions', 'Parts at', 'Tables', 'Values'],
      ...cells,
    ]),
    ...rows
      .filter(({ same }) => !same)
      .flatMap((row) => [
        '',
        `${rows[0]?.name} -> ${row.name}`,
        ...formatDifferences(row).map((line) => `  ${line}`),
      ]),
  ];
}

/** Each compiler against the built-in one, or against the recording that the input holds. */
async function compareCompilers(invocation: Invocation, settings: ExecuteOptions): Promise<Row[]> {
  const { engine, request, compilers } = invocation;
  const rows: Row[] = [];
  let first: Run | undefined;
  for (const compiler of [undefined, ...compilers]) {
    const run = await withCompiler(engine, compiler).compile(request, { lines: false });
    const { name = 'built-in', version = `LLVM ${run.trace.llvm}` } = run.trace.compiler ?? {};
    rows.push({ name, version, ...(await report((first ??= run), run, settings)) });
  }
  return rows;
}

const command: Subcommand = {
  summary:
    'Compare the result with that of each --compiler, or of the [FILE] [OPTIONS] after --; exit 1 if they differ',
  flags: settingsFlags,
  takesTwo: true,
  compilers: 'several',
  async run(invocation): Promise<number> {
    const { engine, request, json, second, compilers } = invocation;
    const settings = await readSettings(invocation);
    const print = (value: object, lines: string[]): boolean =>
      process.stdout.write(json ? `${JSON.stringify(value, null, 2)}\n` : printable(lines));
    if (!second) {
      if (compilers.length === 0)
        throw new UsageError(
          'compare takes FILE [OPTIONS] -- [FILE] [OPTIONS], or FILE --compiler=PATH...',
        );
      const rows = await compareCompilers(invocation, settings);
      print(rows, formatTable(rows));
      return rows.every(({ same }) => same) ? exitCode.ok : exitCode.error;
    }
    if (compilers.length > 1 || second.compilers.length > 1)
      throw new UsageError('each side of -- takes one --compiler at most');
    const a = await withCompiler(engine, compilers[0]).compile(request, { lines: false });
    const other = await secondRequest(invocation, a);
    const b = await withCompiler(engine, second.compilers[0]).compile(other, { lines: false });
    const found = await report(a, b, settings);
    print(found, json ? [] : await formatPair(a, b, found));
    return found.same ? exitCode.ok : exitCode.error;
  },
};

export default command;
