// A lit result as text for a person, and the part of an output that a failed check is about.

import type { CheckFailure, Comparison, LitResult, RunLineResult } from './result.ts';

const maxOutputLines = 200;

export interface ExcerptLine {
  /** From 1. */
  number: number;
  text: string;
  /** What FileCheck remarked on this line. */
  notes: string[];
}

/** The lines of the input around those that a failure points at. Their numbers show the gaps. */
export function failureExcerpt(input: string, failure: CheckFailure, context = 4): ExcerptLine[] {
  const lines = input.replace(/\n$/, '').split('\n');
  const marks = failure.notes.flatMap(({ message, inputLine }) =>
    inputLine === null ? [] : [{ message, number: Math.min(inputLine, lines.length) }],
  );
  const numbers = new Set<number>();
  for (const { number } of marks) {
    const last = Math.min(number + context, lines.length);
    for (let near = Math.max(number - context, 1); near <= last; near++) numbers.add(near);
  }
  return [...numbers]
    .sort((a, b) => a - b)
    .map((number) => ({
      number,
      text: lines[number - 1] ?? '',
      notes: marks.filter((mark) => mark.number === number).map((mark) => mark.message),
    }));
}

function formatFailure({ checkFile, input }: Comparison, failure: CheckFailure): string[] {
  const place = failure.line === null ? '' : `${checkFile}:${failure.line}: `;
  const text = [`${place}${failure.message}`, `  ${failure.directive}`];
  let previous: number | undefined;
  for (const line of failureExcerpt(input, failure)) {
    if (previous !== undefined && line.number > previous + 1) text.push('      ...');
    const marker = line.notes.length > 0 ? '>' : ' ';
    text.push(`${marker} ${String(line.number).padStart(5)} | ${line.text}`);
    text.push(...line.notes.map((note) => `        | ^ ${note}`));
    previous = line.number;
  }
  return text;
}

function formatLine(line: RunLineResult): string[] {
  const { number, status, command, reason, comparisons, output, notes } = line;
  const details = notes.map((note) => `note: ${note}`);
  if (reason) details.push(status === 'unsupported' ? `Not supported: ${reason}` : reason);
  if (status === 'fail') {
    details.push(...(output.match(/.+/g) ?? []).slice(0, maxOutputLines));
    for (const comparison of comparisons) {
      details.push(...comparison.failures.flatMap((each) => formatFailure(comparison, each)));
    }
  }
  const heading = `RUN ${number} (line ${line.line}) ${status}: ${command}`;
  return [heading, ...details.map((text) => `    ${text}`)];
}

export function formatLitResult({ file, verdict, summary, lines }: LitResult): string {
  const text = [...lines.flatMap(formatLine), `${verdict.toUpperCase()}: ${file}`, summary];
  return `${text.join('\n')}\n`;
}
