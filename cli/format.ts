// A Trace as plain text.

import type { Binding, CBuffer, Diagnostic, Flags, Outcome, Step, Trace } from '../sdk/node.ts';

/** Names and messages come from the input, and must not steer the terminal. */
function printable(lines: string[]): string {
  return lines
    .map((line) => `${line}\n`)
    .join('')
    .replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

function table(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows.map((row) =>
    `  ${row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  ')}`.trimEnd(),
  );
}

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

function formatBindings(bindings: Binding[]): string[] {
  const letters = { SRV: 't', UAV: 'u', CBuffer: 'b', Sampler: 's' };
  const rows = bindings.map((binding) => [
    binding.name,
    binding.class,
    binding.kind,
    binding.format ?? '',
    binding.register === null ? 'not assigned' : `${letters[binding.class]}${binding.register}`,
    String(binding.space),
    String(binding.count ?? 'unbounded'),
    [binding.implicit && 'implicit', binding.counter && 'counter'].filter(Boolean).join(', '),
  ]);
  if (rows.length === 0) return ['Bindings: none'];
  return [
    'Bindings',
    ...table([['Name', 'Class', 'Kind', 'Format', 'Register', 'Space', 'Count'], ...rows]),
  ];
}

function formatHeap(heap: Trace['heap'] = []): string[] {
  if (heap.length === 0) return [];
  const rows = heap.map((access) => [
    access.name,
    access.type ?? access.kind,
    `${access.heap}[${access.index ?? '…'}]`,
    access.nonUniform ? 'no' : 'yes',
    String(access.line ?? ''),
  ]);
  return [
    'From the descriptor heaps',
    ...table([['Name', 'Type', 'Access', 'Uniform', 'Line'], ...rows]),
  ];
}

function formatCBuffer({ name, size, members }: CBuffer): string[] {
  const rows = members.map((member) => [member.name, String(member.offset), String(member.size)]);
  return [`cbuffer ${name}: ${size} bytes`, ...table([['Member', 'Offset', 'Size'], ...rows])];
}

function formatFlags({ module, features, set }: Flags): string[] {
  return [
    `Flags: module ${module}, features ${features}`,
    ...set.flatMap(({ name, causes }) => [
      `  ${name}`,
      ...causes
        .slice(0, 3)
        .map(({ text, line }) => `    ${line === null ? '' : `line ${line}: `}${text}`),
      ...(causes.length > 3 ? [`    and ${causes.length - 3} more (see --json)`] : []),
    ]),
  ];
}

/** What the run did: its options, steps and tables. */
export function formatTrace(trace: Trace): string {
  const { options, stock } = trace;
  if (!options) return '';
  const sections = [
    [
      `${options.file}: ${options.language}, ${options.triple ?? 'no triple'}, LLVM ${trace.llvm}`,
      ...options.inferred.map(({ option, reason }) => `  inferred ${option} (${reason})`),
      ...(options.guessedLibrary
        ? ['  The library is only a guess: name the stage with -T, and the function with -E.']
        : []),
      ...(options.entryPoints.length > 1
        ? [`  entry points: ${options.entryPoints.map((e) => `${e.name} (${e.stage})`).join(', ')}`]
        : []),
    ],
    stock
      ? [
          "Repeated with dxstep's extensions, because stock LLVM failed:",
          `  ${problemsOf(stock, 'error')[0] ?? stock.status}`,
        ]
      : [],
    trace.signatures?.dummyAccesses
      ? ['Stock LLVM dropped the semantics: the inputs and outputs of this DXIL are wrong.']
      : [],
    formatSteps(trace.steps),
    ...(trace.output === ''
      ? []
      : [
          formatBindings(trace.bindings),
          formatHeap(trace.heap),
          ...trace.cbuffers.map(formatCBuffer),
          formatFlags(trace.flags),
          trace.tablesNote ? [trace.tablesNote] : [],
        ]),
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
  ];
}

/** The diagnostics, and the crash or the limit. */
export function formatProblems(outcome: Outcome): string {
  return printable(problemsOf(outcome));
}
