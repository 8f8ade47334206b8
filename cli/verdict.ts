// A result's verdict as text, with the errors and the defects behind it.

import { exitCode, listFindings, verdictNotes, verdictOf } from '../sdk/node.ts';
import type { ListedFinding, Trace } from '../sdk/node.ts';
import { printable } from './text.ts';

export const strictFlag = { strict: 'exit with 1 if the result is invalid or has a known defect' };

const mostErrors = 20;

function formatFinding(finding: ListedFinding, { options, output }: Trace): string[] {
  const { file = options?.file, line, column, kind, name, message } = finding;
  const { variable, irLine, step, blame, issue } = finding;
  const notes = [
    irLine && `IR line ${irLine}: ${output.split('\n', irLine).at(-1)?.trim().slice(0, 200)}`,
    variable && `variable: ${variable}`,
    step ? `step ${step}. ${blame}` : blame,
    issue && `see ${issue}`,
  ];
  return [
    `${[file, line, column].filter(Boolean).join(':')}: ${kind}: ${message} [${name}]`,
    ...notes.flatMap((note) => (note ? [`  note: ${note}`] : [])),
  ];
}

/** Those that are not repaired. */
export function formatDefects(trace: Trace): string[] {
  return listFindings({ defects: trace.defects })
    .filter(({ kind }) => kind === 'defect')
    .flatMap((finding) => formatFinding(finding, trace));
}

/** The rules that are broken, and the step that left the IR ill-formed. */
export function formatErrors(trace: Trace): string {
  const errors = listFindings({ validation: trace.validation });
  const more = errors.length - mostErrors;
  return printable([
    ...errors.slice(0, mostErrors).flatMap((finding) => formatFinding(finding, trace)),
    ...(more > 0 ? [`and ${more} more (see --json)`] : []),
  ]);
}

export function formatVerdict(trace: Trace): string[] {
  const verdict = verdictOf(trace);
  const repaired = new Set(trace.defects.flatMap(({ id, repaired }) => (repaired ? [id] : [])));
  const notes = [
    ...(repaired.size > 0 ? [`Repaired: ${[...repaired].join(', ')}`] : []),
    ...verdictNotes(trace),
  ];
  if (!verdict && notes.length === 0) return [];
  return [`Verdict: ${verdict ?? 'none'}`, ...notes.map((note) => `  ${note}`)];
}

/** The exit status under `--strict`. */
export function strictStatus({ status, validation, defects }: Trace): number {
  const { valid, unverified } = validation;
  const isFaulty = valid === false || unverified || defects.some(({ repaired }) => !repaired);
  return exitCode[status] || (isFaulty ? exitCode.error : exitCode.ok);
}
