// A Trace as plain text.

import {
  describeCompiler,
  type Diagnostic,
  type Outcome,
  type Step,
  type Trace,
} from '../sdk/node.ts';
import { formatTables } from './tables.ts';
import { printable, table } from './text.ts';
import { formatDefects, formatVerdict } from './verdict.ts';

function formatSteps(steps: Step[]): string[] {
  const changed = steps.filter((step) => step.changed).length;
  // The optimizer's passes run in their hundreds, and most change nothing.
  const shown = steps.flatMap((step, index) =>
    step.changed || step.failed || step.stage !== 'optimizer' || steps.length <= 40
      ? [{ step, index }]
      : [],
  );
  const hidden = steps.length - shown.length;
  return [
    `Steps: ${steps.length}, of which ${changed} changed the IR`,
    ...table(
      shown.map(({ step, index }) => [
        String(index),
        step.stage,
        step.changed ? `+${step.added} -${step.removed}` : '',
        step.id + (step.origin === 'dxstep' ? ' [dxstep]' : '') + (step.failed ? ' [failed]' : ''),
      ]),
    ),
    ...(hidden > 0
      ? [`  Not listed: ${hidden} optimizer steps that changed nothing (see --json).`]
      : []),
    ...steps.flatMap(({ pass, note }) => (note ? [`  ${pass}: ${note}`] : [])),
    ...steps.flatMap(({ id, printed }) =>
      printed ? ['', `Printed by ${id}`, printed.trimEnd()] : [],
    ),
  ];
}

/** What the run did: its options, steps and tables. */
export function formatTrace(trace: Trace): string {
  const { options, stock, compiler } = trace;
  if (!options) return '';
  const sections = [
    [
      `${options.file}: ${options.language}, ${options.triple ?? 'no triple'}, ${compiler ? describeCompiler(compiler) : `LLVM ${trace.llvm}`}`,
      ...(compiler?.recorded ? ['  This is a recording: nothing was compiled here.'] : []),
      ...options.inferred.map(({ option, reason }) => `  inferred ${option} (${reason})`),
      ...(options.guessedLibrary
        ? ['  The library is only a guess: name the stage with -T, and the function with -E.']
        : []),
      ...(options.entryPoints.length > 1
        ? [`  entry points: ${options.entryPoints.map((e) => `${e.name} (${e.stage})`).join(', ')}`]
        : []),
    ],
    stock?.status === 'ok' ? ["Repaired with dxstep's extensions."] : [],
    stock && stock.status !== 'ok'
      ? [
          "Repeated with dxstep's extensions, because stock LLVM failed:",
          `  ${problemsOf(stock, 'error')[0] ?? stock.status}`,
        ]
      : [],
    trace.signatures?.dummyAccesses
      ? ['Stock LLVM dropped the semantics: the inputs and outputs of this DXIL are wrong.']
      : [],
    formatSteps(trace.steps),
    ...(trace.output === '' ? [] : formatTables(trace)),
    formatVerdict(trace),
  ];
  return printable(
    sections
      .filter((lines) => lines.length > 0)
      .flatMap((lines, i) => (i ? ['', ...lines] : lines)),
  );
}

function formatPlaces(places: { file: string; line: number }[]): string {
  const lines = [...new Set(places.map(({ file, line }) => `${file}:${line}`))];
  const more = lines.length > 3 ? `, and ${lines.length - 3} more (see --json)` : '';
  return lines.slice(0, 3).join(', ') + more;
}

function formatDiagnostic({
  file,
  line,
  column,
  severity,
  message,
  notes,
  repeats = [],
  pass,
  unsupported,
}: Diagnostic): string[] {
  const place = [file, line, column].filter(Boolean).join(':');
  const where = pass === undefined || pass === 'clang-codegen' ? '' : ` [${pass}]`;
  return [
    `${place}: ${unsupported ? 'unsupported' : severity}: ${message}${where}`,
    ...notes.map((note) => `  note: ${note}`),
    ...(repeats.length > 0 ? [`  note: also at ${formatPlaces(repeats)}`] : []),
  ];
}

function problemsOf(
  { status, failure, diagnostics }: Outcome,
  only?: Diagnostic['severity'],
): string[] {
  return [
    ...diagnostics.filter(({ severity }) => !only || severity === only).flatMap(formatDiagnostic),
    ...(failure ? [`${status} in ${failure.pass}: ${failure.message}`] : []),
    ...(failure?.stack ? [failure.stack] : []),
  ];
}

/** The diagnostics, the crash or the limit, and the known defects that are not repaired. */
export function formatProblems(trace: Trace): string {
  return printable([...problemsOf(trace), ...formatDefects(trace)]);
}
