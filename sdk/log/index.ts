// Reads a -print-after-all or -print-changed log of any LLVM or DXC as steps.

import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { History } from '../core/history.ts';
import type { CapturedStep, CapturedSteps } from '../core/outside.ts';
import { emptyTrace } from '../core/recording.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine } from '../core/run.ts';
import type { Diagnostic, Step, Trace } from '../core/trace.ts';
import { bannerStart } from './banners.ts';
import { LogReader } from './reader.ts';

function toText(content: string | Uint8Array): string {
  return new TextDecoder().decode(bytesOf(content));
}

/** One dump whose banner is a comment is IR, and is compiled. */
export function isLog(content: string | Uint8Array): boolean {
  const [first, second] = toText(content).matchAll(new RegExp(bannerStart, 'gm'));
  return second !== undefined || (first !== undefined && !first[0].startsWith(';'));
}

/** The first line that a failing compiler prints. */
function findFailure(text: string, file: string): Diagnostic[] {
  const found =
    /^(?:LLVM ERROR: |UNREACHABLE executed|Assertion failed: |\S+: \S+:\d+: .*Assertion `|(?:\S+ )?(?:fatal )?error: ).*/m.exec(
      text,
    );
  if (!found) return [];
  const line = text.slice(0, found.index).split('\n').length;
  const message = `the logged compiler failed: ${found[0]}`;
  return [{ severity: 'warning', message, file, line, column: null, notes: [] }];
}

/** The steps of a Trace, and their texts. `idOf` gives an id before repeats are numbered. */
export async function replay(
  engine: Engine,
  captured: CapturedSteps,
  idOf: (step: CapturedStep) => string,
  signal?: AbortSignal,
): Promise<{ steps: Step[]; history: History }> {
  const passes = [...new Set(captured.steps.map(({ pass }) => pass))];
  const notes = await engine.call('passNotes', { passes }, { signal });
  const history = new History();
  history.start(captured.input);
  const counts = new Map<string, number>();
  const steps = captured.steps.map((step): Step => {
    const [id, { edits, ...own }] = [idOf(step), step];
    history.push(edits);
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return {
      id: count > 1 ? `${id}#${count}` : id,
      ...own,
      origin: 'llvm',
      changed: edits.length > 0,
      added: edits.reduce((sum, edit) => sum + edit.insert.length, 0),
      removed: edits.reduce((sum, edit) => sum + edit.remove, 0),
      resource: false,
      ...notes[step.pass],
    };
  });
  return { steps, history };
}

export function idWithUnit({ pass, unit }: CapturedStep): string {
  return unit ? `${pass}@${unit}` : pass;
}

export async function readLog(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<{ trace: Trace; history: History }> {
  const { name: file = '', content = '' } = request.files[0] ?? {};
  const text = toText(content);
  const reader = new LogReader(engine, signal);
  for (const line of text.split(/\r?\n/)) reader.add(line);
  const { steps, history } = await replay(engine, await reader.finish(), idWithUnit, signal);
  const { llvm } = await engine.info();
  const trace: Trace = {
    ...emptyTrace(),
    llvm,
    diagnostics: findFailure(text, file),
    files: [file],
    options: {
      file,
      language: 'log',
      profile: null,
      entry: null,
      triple: null,
      optimization: null,
      passes: null,
      args: [],
      inferred: [],
      entryPoints: [],
      guessedLibrary: false,
    },
    steps,
    output: history.text(steps.length - 1),
  };
  return { trace, history };
}
