// What a bug report says of a result: the rules that it breaks, the defects that it has met, the values that are wrong.

import type { Finding } from '../../schema/validation.ts';
import type { Trace } from '../core/trace.ts';
import { verdictOf } from '../core/verdict.ts';
import { codeBlock, codeSpan, hyperlink } from './markdown.ts';
import type { Miscompile } from './miscompile.ts';

const maxErrors = 10;

/** Completes "LLVM …", for a run that finished. */
export function describeResult(trace: Trace, wrong?: Miscompile): string {
  const verdict = verdictOf(trace);
  if (verdict === 'invalid')
    return `compiles this to **invalid** DXIL${wrong ? ', which is **miscompiled** too' : ''}`;
  if (wrong || verdict === 'miscompiled') return 'finishes, but the shader is **miscompiled**';
  return `compiles this without an error${verdict ? ', and the DXIL is **valid**' : ''}`;
}

function formatFinding(
  name: string,
  finding: Finding,
  { output }: Trace,
  ...more: string[]
): string {
  const { message, line, variable, pass, irLine } = finding;
  return [
    `${name}: ${message}`,
    ...(irLine ? [`IR: ${output.split('\n', irLine).at(-1)?.trim()}`] : []),
    ...(line ? [`source line: ${line}`] : []),
    ...(variable ? [`variable: ${variable}`] : []),
    ...(pass ? [`brought in by: ${pass}`] : []),
    ...more,
  ].join('\n  ');
}

export function findingsSection(trace: Trace): string[] {
  const { errors } = trace.validation;
  const broken = errors
    .slice(0, maxErrors)
    .map((error) => formatFinding(error.rule, error, trace, `at fault: the ${error.fault}`));
  if (errors.length > maxErrors) broken.push(`and ${errors.length - maxErrors} more`);
  const defects = trace.defects.filter(({ repaired }) => !repaired);
  const issues = [...new Set(defects.flatMap(({ issue }) => issue ?? []))];
  return [
    ...(broken.length > 0 ? ["dxstep's validator reports:", codeBlock(broken.join('\n'))] : []),
    ...(defects.length > 0
      ? [
          'The run meets defects that dxstep knows:',
          codeBlock(defects.map((defect) => formatFinding(defect.id, defect, trace)).join('\n')),
        ]
      : []),
    ...issues.map((issue) => `This may be reported already: ${hyperlink(issue, issue)}`),
  ];
}

export function wrongValueSection({ culprit, againstRepair }: Miscompile): string[] {
  const pass = codeSpan(culprit.pass);
  if (culprit.cause === 'failure')
    return [
      `In dxstep's interpreter the shader runs before ${pass}, and after it stops:`,
      codeBlock(culprit.message),
    ];
  const { buffer, element, before, after } = culprit;
  const what =
    element === null ? `the counter of ${codeSpan(buffer)}` : codeSpan(`${buffer}[${element}]`);
  const [right, wrong] = againstRepair
    ? [`with dxstep's repair of ${pass}`, 'without it']
    : [`before ${pass}`, 'after it'];
  return [
    `In dxstep's interpreter, ${what} is ${codeSpan(before)} ${right}, and ${codeSpan(after)} ${wrong}.`,
  ];
}

export function inputsSection({ inputs, test }: Miscompile): string[] {
  if (!test) return ['### Inputs of the shader', codeBlock(inputs, 'yaml')];
  return [
    '### Offload test',
    "This test for LLVM's offload-test-suite has the inputs and the right results. `dxstep run` fails on it.",
    codeBlock(test.content),
  ];
}
