// Leads the diagnostics of passes to their lines. LLVM's own messages have no place, and some no name.

import type { Objection } from '../../schema/objections.ts';
import type { Declared } from '../../schema/places.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { whyUnlocated } from '../core/located.ts';
import type { Run } from '../core/run.ts';
import type { Diagnostic, Trace } from '../core/trace.ts';

function errorsOf({ diagnostics }: Trace, pass: string): Diagnostic[] {
  return diagnostics.filter((one) => one.severity === 'error' && one.pass === pass);
}

function moveTo(error: Diagnostic, { file, line }: Declared = {}): void {
  if (file === undefined || line === undefined) return;
  if (file !== error.file || line !== error.line)
    Object.assign(error, { file, line, column: null });
}

function addNote(error: Diagnostic, message: string, { file, line }: Declared = {}): void {
  if (file === undefined || line === undefined) return void error.notes.push(message);
  (error.related ??= []).push({ note: error.notes.length, message, file, line, column: 1 });
  error.notes.push(`${file}:${line}: ${message}`);
}

/** The passes that give out registers have one error for each resource that fits nowhere: say which, and what is free. */
export function annotateDiagnostics(trace: Trace): void {
  const misfits = trace.registers.allocation.filter(({ register }) => register === null);
  for (const [pass, its] of [
    ['dxstep-bind-unbounded', misfits.filter(({ count }) => count === null)],
    ['dxil-resource-implicit-binding', misfits],
  ] as const) {
    for (const [index, error] of errorsOf(trace, pass).entries()) {
      const misfit = its[index];
      if (!misfit) break;
      addNote(error, misfit.text);
      moveTo(error, trace.bindings[misfit.binding ?? -1]);
    }
  }
}

function apply(trace: Trace, error: Diagnostic, objection: Objection): void {
  const entry = trace.options?.entryPoints.find(({ name }) => name === objection.entry);
  const isAboutResource = objection.notes.length > 0;
  moveTo(error, isAboutResource ? objection : entry);
  for (const note of objection.notes) addNote(error, note.message, note);
  if (entry && isAboutResource)
    addNote(error, `the root signature is that of ${entry.name}`, entry);
}

/** For overlaps, and bindings that do not fit the root signature. */
async function placeValidationErrors(run: Run, signal?: AbortSignal): Promise<void> {
  const { trace, declarations } = run;
  const pass = 'dxil-post-optimization-validation';
  const errors = errorsOf(trace, pass);
  if (errors.length === 0) return;
  // The first of these deletes the root signature's metadata.
  const first = trace.steps.findIndex((step) =>
    ['dxil-translate-metadata', pass].includes(step.pass),
  );
  const files = await run.snapshot('step', first - 1, true, signal);
  if (declarations) files['declarations.json'] = declarations;
  const found = await run.engine.call('objections', { errors: errors.length }, { files, signal });
  found.forEach((objection, index) => apply(trace, errors[index] as Diagnostic, objection));
}

/** A pass knows the line of an instruction only in a run that tracks them. A note says if the engine fails on the way. */
export async function placeDiagnostics(run: Run, signal?: AbortSignal): Promise<void> {
  const unplaced = run.trace.diagnostics.filter(
    ({ line, pass }) => line === null && pass !== undefined && pass !== 'clang-codegen',
  );
  if (unplaced.length === 0) return;
  const twins = [...((await run.located(signal))?.trace.diagnostics ?? [])];
  for (const diagnostic of unplaced) {
    const index = twins.findIndex(({ message }) => message === diagnostic.message);
    const [{ file, line, column } = diagnostic] = index < 0 ? [] : twins.splice(index, 1);
    Object.assign(diagnostic, { file, line, column });
  }
  let trouble = await whyUnlocated(run, signal);
  try {
    await placeValidationErrors(run, signal);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    trouble = error;
  }
  const first = unplaced.find(({ line }) => line === null);
  if (trouble && first) addNote(first, `dxstep could not find the line: ${trouble.message}`);
}
