// Gives the errors their lines and steps. That takes a second run, so it is done only if there are some.

import type { SourceLink } from '../../schema/lines.ts';
import type { ErrorLead, Finding, Validation, ValidationError } from '../../schema/validation.ts';
import { unlessRefused } from '../core/refusal.ts';
import { remember } from '../core/remember.ts';
import type { Run } from '../core/run.ts';
import { sourceMap } from '../follow/lines.ts';
import { findUnverified } from '../tables/verify.ts';
import { blame, stepFields } from './blame.ts';
import { dxilOf, validate } from './validate.ts';

async function linksOf(run: Run, step: number, signal: AbortSignal): Promise<SourceLink[]> {
  return (await unlessRefused(sourceMap(run, step, signal))) ?? [];
}

/** The line before a step that the step turned into `line`. */
function lineBefore(run: Run, step: number, line: number): number {
  let shift = 0;
  for (const { at, remove, insert } of run.edits(step)) {
    if (line <= at + shift) break;
    const fromEnd = at + shift + insert.length - line;
    if (fromEnd >= 0) return Math.max(at + 1, at + remove - fromEnd);
    shift += insert.length - remove;
  }
  return line - shift;
}

async function describeUnverified(run: Run, signal: AbortSignal): Promise<Finding | undefined> {
  const found = await findUnverified(run, run.trace.steps.length - 1, signal);
  if (!found) return undefined;
  const { message, step, irLine, lastLine, readable } = found;
  const finding = { message, ...stepFields(run, step, irLine) };
  if (readable || irLine === undefined) return finding;
  // Text that does not parse has no source lines, but the text before it has.
  const before = lineBefore(run, step, irLine);
  const link = (await linksOf(run, step - 1, signal)).find((each) => each.irLine >= before);
  return { ...finding, ...link, irLine: lastLine };
}

/** What the shader itself gets wrong is there from its first IR. */
async function blameSource(run: Run, error: ValidationError, signal: AbortSignal): Promise<void> {
  const { entry, entryPoints = [] } = run.trace.options ?? {};
  const start = entryPoints.find(({ name }) => name === entry);
  if (error.line === undefined && start) [error.file, error.line] = [start.file, start.line];
  const step = run.indexOf('clang-codegen') ?? -1;
  const link = (await linksOf(run, step, signal)).find(
    ({ file, line }) => file === error.file && line === error.line,
  );
  Object.assign(error, stepFields(run, step, link?.irLine));
}

async function findPlaces(run: Run, signal: AbortSignal): Promise<Validation> {
  const { trace, declarations } = run;
  const { valid, errors: known, hash } = trace.validation;
  const isIllFormed = (error: ValidationError): boolean => error.rule === 'BITCODE.VALID';
  const unverified =
    valid === null || known.some(isIllFormed) ? await describeUnverified(run, signal) : undefined;
  const files = valid === false && dxilOf(trace, run.container);
  if (!files) return { ...trace.validation, ...(unverified && { unverified }) };

  if (known.some(({ rule, variable }) => !rule.startsWith('CONTAINER.') || variable))
    Object.assign(files, await run.snapshot('step', trace.steps.length - 1, true, signal));
  if (declarations) files['declarations.json'] = declarations;
  const { validation, leads } = await validate(run.engine, files, signal);
  if (leads.length === 0) return trace.validation;

  const { language } = trace.options ?? {};
  const isAsWritten = language === 'hlsl' && run.indexOf('dxstep-edit') === undefined;
  const suspects: [ValidationError, ErrorLead][] = [];
  for (const [index, error] of validation.errors.entries()) {
    const lead = leads[index] ?? {};
    if (unverified && isIllFormed(error) && lead.trait === undefined) {
      Object.assign(error, { ...unverified, message: error.message });
    } else if (error.fault === 'shader' && isAsWritten) await blameSource(run, error, signal);
    else if (language !== 'container') suspects.push([error, lead]);
  }
  await blame(run, suspects, signal);
  return { ...validation, hash, ...(unverified && { unverified }) };
}

/** A detector knows the line of an instruction only in a run that tracks them. */
export async function placeDefects(run: Run, signal?: AbortSignal): Promise<void> {
  const unplaced = run.trace.defects.filter(({ line }) => line === undefined);
  if (unplaced.length === 0) return;
  const twins = (await run.located(signal))?.trace.defects ?? [];
  for (const defect of unplaced) {
    const { file, line, column } = twins.find(({ message }) => message === defect.message) ?? {};
    if (line !== undefined) Object.assign(defect, { file, line, column });
  }
}

/** Completes `run.trace.validation` and `defects` after a run with `lines: false`, and returns the former. */
export async function placeErrors(run: Run, signal?: AbortSignal): Promise<Validation> {
  const { trace } = run;
  if (trace.status !== 'limit') await placeDefects(run, signal);
  const isOpened = trace.options?.language === 'container' && run.container;
  if (trace.validation.valid || trace.status === 'limit' || isOpened) return trace.validation;
  trace.validation = await remember(run, 'errors', signal, (shared) => findPlaces(run, shared));
  return trace.validation;
}
