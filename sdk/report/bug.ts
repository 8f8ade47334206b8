// A run as a bug report for LLVM, in Markdown.

import { passesLeftOut } from '../core/changes.ts';
import { unlessRefused } from '../core/refusal.ts';
import { remember } from '../core/remember.ts';
import { stockArguments } from '../core/request.ts';
import type { Run } from '../core/run.ts';
import { quoteArguments } from '../core/shell.ts';
import type { Trace } from '../core/trace.ts';
import { formatOutcome } from '../lit/stepper.ts';
import { placeErrors } from '../validate/place.ts';
import { sourceFiles, wordsOf, type TextFile } from './invocations.ts';
import { codeBlock, codeSpan, hyperlink } from './markdown.ts';
import { miscompileOf, type Miscompile, type MiscompileOptions } from './miscompile.ts';
import { reproduce, reproduceOnIR, reproduceStep, type Reproduction } from './reproduce.ts';
import { describeResult, findingsSection, inputsSection, wrongValueSection } from './verdict.ts';

export interface BugReport {
  markdown: string;
  /** The commands in it, with the files that each reads. */
  reproductions: Reproduction[];
  /** If the interpreter shows one. */
  miscompile?: Miscompile;
}

/** The settings are those with which a compute shader is run, to look for a miscompile. */
export interface ReportOptions extends MiscompileOptions {
  /** A link that opens the run. */
  link?: string;
}

/** About a second for each step that is run. */
const defaultBudget = 20e6;

function fileSection({ name, content }: TextFile): string[] {
  return [`File ${codeSpan(name)}:`, codeBlock(content, name.endsWith('.ll') ? 'llvm' : 'hlsl')];
}

function describe(trace: Trace, wrong?: Miscompile): string {
  if (trace.status === 'ok') return describeResult(trace, wrong);
  const { pass } =
    trace.failure ?? trace.diagnostics.find(({ severity }) => severity === 'error') ?? {};
  const place =
    pass === undefined || pass === 'input' ? 'while reading the input' : `in ${codeSpan(pass)}`;
  const verbs = {
    crash: 'crashes',
    error: 'reports an error',
    limit: "exceeds a limit of dxstep's",
  };
  return `${verbs[trace.status]} ${place}`;
}

function outcomeSection(subject: string, trace: Trace, wrong?: Miscompile): string[] {
  const messages = formatOutcome(trace);
  return [
    `${subject} ${describe(trace, wrong)}.`,
    ...(wrong ? wrongValueSection(wrong) : []),
    ...findingsSection(trace),
    ...(messages ? [codeBlock(messages)] : []),
  ];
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
  const why =
    run.trace.stock?.status === 'ok' ? 'A repair was asked for, so' : 'Stock LLVM fails, so';
  const sentences = [
    upgrade && `The input is older IR, which dxstep upgraded (${codeSpan(upgrade.note ?? '')}).`,
    run.extended && `${why} dxstep repeated the run with its own extensions${names}.`,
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
  /** Of the stock run, and of the one with extensions. */
  wrong: [Miscompile | undefined, Miscompile | undefined];
  guilty: Reproduction | undefined;
}

/** The step to blame for a finished run's result. */
function guiltyStep(run: Run, wrong: Miscompile | undefined): number | undefined {
  const { status, validation, defects } = run.trace;
  if (status !== 'ok') return undefined;
  const blamed = [
    ...validation.errors.filter(({ fault }) => fault === 'compiler'),
    ...defects.filter(({ repaired }) => !repaired),
  ];
  return wrong?.culprit.step ?? run.indexOf(blamed.find(({ step }) => step)?.step ?? '');
}

async function investigate(run: Run, options: MiscompileOptions): Promise<Findings> {
  const { signal } = options;
  const { engine, request, extended } = run;
  await placeErrors(run, signal);
  const stock = extended
    ? await unlessRefused(
        engine.compile({ ...request, args: stockArguments(request.args) }, { signal }),
      )
    : run;
  const main = stock && (await reproduce(stock, signal));
  const onIR =
    stock && extended && main?.tool === 'clang-dxc'
      ? await reproduceOnIR(stock, signal)
      : undefined;
  const afterOurs = extended ? await reproduceOnIR(run, signal) : undefined;
  const own = await miscompileOf(run, options);
  const ofStock = extended
    ? stock && (await miscompileOf(stock, { ...options, culprit: undefined }))
    : own;
  const [faulty, wrong] = stock?.trace.status === 'ok' ? [stock, ofStock] : [run, own];
  const step = guiltyStep(faulty, wrong);
  const guilty = step === undefined ? undefined : await reproduceStep(faulty, step, signal);
  return { stock, main, onIR, afterOurs, wrong: [ofStock, own], guilty };
}

/** The report is about stock LLVM: after a repeat with extensions, it is about the run that failed first. */
export async function bugReport(
  run: Run,
  { link, signal, inputs: given, waveSize, budget = defaultBudget, culprit }: ReportOptions = {},
): Promise<BugReport> {
  const { request, trace } = run;
  // The page asks again whenever the link changes.
  const settings = { inputs: given, waveSize, budget, culprit };
  const { stock, main, onIR, afterOurs, wrong, guilty } = await remember(
    run,
    `report ${JSON.stringify(settings)}`,
    signal,
    (shared) => investigate(run, { ...settings, signal: shared }),
  );
  const miscompile = wrong[0] ?? wrong[1];
  const llvm = `LLVM ${trace.llvm}`;
  const shown = sourceFiles(run);
  const inputs = shown.flatMap(fileSection);
  const options = quoteArguments(request.args ?? []);
  const sections = [
    ...disclosure(run),
    '### What happens',
    ...(stock
      ? outcomeSection(llvm, stock.trace, wrong[0])
      : [`${llvm} refuses these options.`, codeBlock(formatOutcome(trace.stock ?? trace))]),
    ...(run.extended ? outcomeSection("With dxstep's extensions, it", trace, wrong[1]) : []),
    ...(link === undefined ? [] : [hyperlink('Step through it in dxstep', link)]),
    '### Input',
    ...(options ? [`Options of dxstep: ${codeSpan(options)}`] : []),
    ...inputs,
    '### To repeat it',
    ...(main ? commandSection(main, shown) : ["No command of LLVM's repeats this run."]),
    ...(main?.args.includes('out.dxil') && stock?.trace.validation.valid === false
      ? ["Then give the container to DXC's validator: `dxv out.dxil`."]
      : []),
    ...(onIR ? ['On the IR that stock LLVM fails on:', ...commandSection(onIR, shown)] : []),
    ...(afterOurs
      ? [
          'Stock LLVM also fails on the IR that the extensions made:',
          ...commandSection(afterOurs, shown),
        ]
      : []),
    ...(stock?.trace.status === 'crash' ? ['Use a build of LLVM with assertions.'] : []),
    ...(guilty ? commandSection(guilty, shown) : []),
    ...(miscompile ? inputsSection(miscompile) : []),
  ];
  return {
    markdown: `${sections.join('\n\n')}\n`,
    reproductions: [main, onIR, afterOurs, guilty].filter((each) => each !== undefined),
    ...(miscompile && { miscompile }),
  };
}
