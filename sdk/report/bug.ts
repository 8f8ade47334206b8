// A run as a bug report for LLVM, in Markdown.

import { passesLeftOut } from '../core/changes.ts';
import { unlessRefused } from '../core/refusal.ts';
import { remember } from '../core/remember.ts';
import { stockArguments } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { quoteArguments } from '../core/shell.ts';
import type { Outcome } from '../core/trace.ts';
import { formatOutcome } from '../lit/stepper.ts';
import { sourceFiles, wordsOf, type TextFile } from './invocations.ts';
import { codeBlock, codeSpan, hyperlink } from './markdown.ts';
import { reproduce, reproduceOnIR, type Reproduction } from './reproduce.ts';

export interface BugReport {
  markdown: string;
  /** The commands in it, with the files that each reads. */
  reproductions: Reproduction[];
}

export interface ReportOptions {
  /** A link that opens the run. */
  link?: string;
  signal?: AbortSignal;
}

function fileSection({ name, content }: TextFile): string[] {
  return [`File ${codeSpan(name)}:`, codeBlock(content, name.endsWith('.ll') ? 'llvm' : 'hlsl')];
}

function describe(trace: Outcome): string {
  const { pass } =
    trace.failure ?? trace.diagnostics.find(({ severity }) => severity === 'error') ?? {};
  const place =
    pass === undefined || pass === 'input' ? 'while reading the input' : `in ${codeSpan(pass)}`;
  const verbs = {
    crash: 'crashes',
    error: 'reports an error',
    limit: "exceeds a limit of dxstep's",
  };
  return trace.status === 'ok'
    ? 'compiles this without an error'
    : `${verbs[trace.status]} ${place}`;
}

function outcomeSection(subject: string, trace: Outcome): string[] {
  const messages = formatOutcome(trace);
  return [`${subject} ${describe(trace)}.`, ...(messages ? [codeBlock(messages)] : [])];
}

/** What of ours took part. It comes first, so that nobody hunts in LLVM for a fault of dxstep's. */
function disclosure(run: Run): string[] {
  const ours = run.trace.steps.filter((step) => step.origin === 'dxstep');
  const upgrade = ours.find((step) => step.stage === 'upgrade');
  const added = new Set(
    ours.filter((step) => step.changed && step !== upgrade).map((step) => step.pass),
  );
  const edited = added.delete('dxstep-edit');
  const before = run.trace.steps[(run.indexOf('dxstep-edit') ?? 0) - 1];
  const skipped = passesLeftOut(run);
  const names = added.size > 0 ? `: ${[...added].map(codeSpan).join(', ')}` : '';
  const reason = run.trace.stock?.status === 'ok' ? 'A repair was asked for' : 'Stock LLVM fails';
  const sentences = [
    upgrade && `The input is older IR, which dxstep upgraded (${codeSpan(upgrade.note ?? '')}).`,
    run.extended && `${reason}, so dxstep repeated the run with its own extensions${names}.`,
    skipped.length > 0 && `Turned off: ${skipped.map(codeSpan).join(', ')}.`,
    edited &&
      `The IR was edited ${before ? `after ${codeSpan(before.id)}` : 'before the first pass'}.`,
  ].filter(Boolean);
  if (sentences.length === 0) return [];
  return [
    `> **dxstep took part in this run.** ${sentences.join(' ')} The commands below use stock LLVM alone.`,
  ];
}

function commandSection(reproduction: Reproduction, shown: TextFile[]): string[] {
  const isNew = (file: TextFile): boolean =>
    !shown.some(({ name, content }) => name === file.name && content === file.content);
  const files = reproduction.files.filter(isNew);
  shown.push(...files);
  return [
    ...(reproduction.part ? [reproduction.part] : []),
    codeBlock(quoteArguments(wordsOf(reproduction)), 'sh'),
    ...(reproduction.confirmed ? [] : ['This command is not confirmed to end as the run did.']),
    ...files.flatMap(fileSection),
  ];
}

interface Findings {
  /** Undefined if stock LLVM refuses the options. */
  stock: Run | undefined;
  main: Reproduction | undefined;
  onIR: Reproduction | undefined;
  afterOurs: Reproduction | undefined;
}

async function investigate(run: Run, signal: AbortSignal): Promise<Findings> {
  const { engine, request, extended } = run;
  const stockRequest = { ...request, args: stockArguments(request.args) };
  const stock = extended ? await unlessRefused(engine.compile(stockRequest, { signal })) : run;
  const main = stock && (await reproduce(stock, signal));
  const onIR =
    stock && extended && main?.tool === 'clang-dxc'
      ? await reproduceOnIR(stock, signal)
      : undefined;
  return { stock, main, onIR, afterOurs: extended ? await reproduceOnIR(run, signal) : undefined };
}

/** The report is about stock LLVM: after a repeat with extensions, it is about the run that failed first. */
export async function bugReport(
  run: Run,
  { link, signal }: ReportOptions = {},
): Promise<BugReport> {
  const { request, trace } = run;
  // The page asks again whenever the link changes.
  const { stock, main, onIR, afterOurs } = await remember(run, 'report', signal, (shared) =>
    investigate(run, shared),
  );
  const llvm = `LLVM ${trace.llvm}`;
  const shown = sourceFiles(run);
  const inputs = shown.flatMap(fileSection);
  const options = quoteArguments(request.args ?? []);
  const sections = [
    ...disclosure(run),
    '### What happens',
    ...(stock
      ? outcomeSection(llvm, stock.trace)
      : [`${llvm} refuses these options.`, codeBlock(formatOutcome(trace.stock ?? trace))]),
    ...(run.extended ? outcomeSection("With dxstep's extensions, it", trace) : []),
    ...(link === undefined ? [] : [hyperlink('Step through it in dxstep', link)]),
    '### Input',
    ...(options ? [`Options of dxstep: ${codeSpan(options)}`] : []),
    ...inputs,
    '### To repeat it',
    ...(main ? commandSection(main, shown) : ["No command of LLVM's repeats this run."]),
    ...(onIR ? ['On the IR that stock LLVM fails on:', ...commandSection(onIR, shown)] : []),
    ...(afterOurs
      ? [
          'Stock LLVM also fails on the IR that the extensions made:',
          ...commandSection(afterOurs, shown),
        ]
      : []),
    ...(stock?.trace.status === 'crash' ? ['Use a build of LLVM with assertions.'] : []),
  ];
  return {
    markdown: `${sections.join('\n\n')}\n`,
    reproductions: [main, onIR, afterOurs].filter((each) => each !== undefined),
  };
}
