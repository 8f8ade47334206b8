// One step of a run as a lit test. The CHECK lines say what the step did, and the RUN line is the first
// candidate with which they pass: opt, llc or Clang where one can, and dxstep itself otherwise.

import type { Checks } from '../../schema/tools.ts';
import type { Run } from '../core/run.ts';
import { quoteArguments } from '../core/shell.ts';
import type { Step } from '../core/trace.ts';
import { runLit } from '../lit/index.ts';
import { driverArgs, oneStep, sourceFiles, type TextFile } from './invocations.ts';
import { keyMessage } from './reproduce.ts';

export interface LitTest extends TextFile {
  /** It calls only LLVM's tools, and so can go into LLVM's own tests. */
  upstream: boolean;
}

interface Candidate {
  /** The tool, with any `not` before it. */
  lead: string;
  args: string[];
  files: TextFile[];
}

const maxRemoved = 4;
const ownOption = /^--(stock$|no-upgrade$|skip=|after=|continue=)/;

function failureChecks(run: Run): Checks {
  // Clang reports a fatal error in words of its own, and a build decides what an assertion's place looks like.
  const message = (keyMessage(run.trace) ?? '').replace(/^LLVM ERROR: /, '');
  const assertion = /^Assertion failed: (.*), at: /.exec(message)?.[1];
  return { checks: [{ suffix: '{LITERAL}', pattern: assertion ?? message }], removed: [] };
}

function stepChecks(run: Run, index: number, signal?: AbortSignal): Promise<Checks> {
  const files = { 'before.ll': run.ir(index - 1), 'after.ll': run.ir(index) };
  return run.engine.call('check-lines', {}, { files, signal });
}

function stockCandidates(run: Run, index: number, step: Step): Candidate[] {
  // Clang turns a fatal error into an exit status, so a crash of the run may be none of the tool.
  const failures = run.trace.status === 'crash' ? ['not --crash ', 'not '] : ['not '];
  return oneStep(run, index).flatMap(({ tool, args, files }) =>
    (step.failed ? failures : ['']).map((not) => ({
      lead: not + (tool === 'clang-dxc' ? '%clang_dxc' : tool),
      args,
      files,
    })),
  );
}

/** The whole run again. Inferred options are spelled out, as the RUN line that they came from is gone. */
function ownCandidates(run: Run, step: Step): Candidate[] {
  const { options, status } = run.trace;
  const ours = (run.request.args ?? []).filter((arg) => ownOption.test(arg));
  const args = [
    ...driverArgs(run),
    ...ours,
    ...(typeof options?.passes === 'string' ? [`--passes=${options.passes}`] : []),
    ...(step.failed ? [] : [`--step=${step.id}`]),
  ];
  const files = sourceFiles(run);
  const lead = status === 'ok' ? 'dxstep' : 'not dxstep';
  const [main, ...others] = files;
  if (!main || options?.language === 'hlsl' || !options?.triple) return [{ lead, args, files }];
  // The triple may have come from a RUN line, and no option of dxstep's sets one. The module's own would win.
  const content = `target triple = ${JSON.stringify(options.triple)}\n${main.content}`;
  return [files, [{ ...main, content }, ...others]].map((inputs) => ({
    lead,
    args,
    files: inputs,
  }));
}

/** As one word of a RUN line, which no substitution touches. */
export function quoteForLit(word: string): string {
  return quoteArguments([word.replaceAll('%', '%%')]);
}

function compose({ lead, args, files }: Candidate, step: Step, found: Checks): TextFile {
  const [main = { name: '', content: '' }] = files;
  const isHLSL = main.name.endsWith('.hlsl');
  const comment = isHLSL ? '//' : ';';
  const split = files.length > 1;
  const body = split
    ? files
        .map(({ name, content }) => `${comment}--- ${name}\n${content.replace(/\n?$/, '\n')}`)
        .join('')
    : main.content.replace(/^; ModuleID = .*\n+/, '').replace(/\n?$/, '\n');

  // The input may be a test itself, with directives that must stay idle.
  let prefix = 'CHECK';
  for (let next = 1; body.includes(prefix); next++) prefix = `STEP${next}`;
  const input = split ? `%t/${quoteForLit(main.name)}` : '%s';
  const checker = [
    ...(prefix === 'CHECK' ? [] : [`--check-prefix=${prefix}`]),
    ...found.removed.slice(0, maxRemoved).map((pattern) => `--implicit-check-not=${pattern}`),
  ];
  const tool = lead.endsWith('dxstep')
    ? [lead, input, ...args.map(quoteForLit)]
    : [lead, ...args.map(quoteForLit), input];
  const command = [
    ...tool,
    ...(step.failed ? ['2>&1'] : []),
    '| FileCheck %s',
    ...checker.map(quoteForLit),
  ];
  const width = found.checks.length > 1 ? `${prefix}-LABEL:`.length : 0;
  const checks = found.checks.flatMap(({ suffix, pattern }, index) => [
    ...(suffix === '-LABEL' && index > 0 ? [''] : []),
    `${`${prefix}${suffix}:`.padEnd(width)} ${pattern}`,
  ]);
  const hasDirectives = /(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|ALLOW_RETRIES):/;
  const header = [
    ...(split ? ['RUN: split-file %s %t'] : []),
    `RUN: ${command.join(' ')}`,
    ...(lead.includes('--crash') ? ['REQUIRES: asserts'] : []),
    ...([body, ...checks].some((text) => hasDirectives.test(text)) ? ['END.'] : []),
    '',
    ...checks,
  ];
  const lines = header.map((line) => line && `${comment} ${line.replace(/[\r\n]/g, ' ')}`);
  return {
    name: `${step.pass.replace(/[^\w-]+/g, '-')}${isHLSL ? '.hlsl' : '.ll'}`,
    content: `${lines.join('\n')}\n\n${body}`,
  };
}

/** Gives only a test that has been run and passes, and rejects if there is none. */
export async function litTest(run: Run, index: number, signal?: AbortSignal): Promise<LitTest> {
  const step = run.trace.steps[index];
  if (!step) throw new Error('This run has no step to make a test of.');
  if (step.failed && run.trace.status === 'limit') {
    throw new Error('This step exceeded a limit, which a test cannot check.');
  }
  const checks = step.failed ? failureChecks(run) : await stepChecks(run, index, signal);
  for (const candidate of [...stockCandidates(run, index, step), ...ownCandidates(run, step)]) {
    const test = compose(candidate, step, checks);
    const request = { files: [test], timeLimit: run.request.timeLimit };
    const { verdict } = await runLit(run.engine, request, { signal });
    if (verdict === 'pass') return { ...test, upstream: !candidate.lead.endsWith('dxstep') };
  }
  throw new Error(`No RUN line was found that repeats ${step.pass} on its own.`);
}
