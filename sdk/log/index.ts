// Reads a -print-after-all or -print-changed log of any LLVM or DXC as steps.

import type { Edit } from '../../schema/edits.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { History } from '../core/history.ts';
import { emptyTrace } from '../core/recording.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine } from '../core/run.ts';
import type { Diagnostic, Step, Trace } from '../core/trace.ts';
import { bannerStart, splitLog } from './banners.ts';
import { readPasses, type LoggedPass } from './passes.ts';
import type { Change } from './splice.ts';

function toText(content: string | Uint8Array): string {
  return new TextDecoder().decode(bytesOf(content));
}

/** One dump whose banner is a comment is IR, and is compiled. */
export function isLog(content: string | Uint8Array): boolean {
  const [first, second] = toText(content).matchAll(new RegExp(bannerStart, 'gm'));
  return second !== undefined || (first !== undefined && !first[0].startsWith(';'));
}

/** The edits of each list of changes, from one call of the engine. */
async function diffAll(engine: Engine, lists: Change[][], signal?: AbortSignal): Promise<Edit[][]> {
  const pairs = lists.flat().map(({ before, after }): [string[], string[]] => [before, after]);
  const diffs = await engine.call('diffEach', { pairs }, { signal });
  let next = 0;
  return lists.map((changes) =>
    changes.flatMap(({ at }) =>
      (diffs[next++] ?? []).map((edit) => ({ ...edit, at: at + edit.at })),
    ),
  );
}

/** LLVM's name for each pass: the legacy pass manager of LLVM 14 on, and DXC, print it in brackets. */
async function namePasses(
  engine: Engine,
  passes: LoggedPass[],
  signal?: AbortSignal,
): Promise<string[]> {
  const titles = [...new Set(passes.flatMap(({ title }) => title ?? []))];
  const known = await engine.call('passNames', { titles }, { signal });
  return passes.map(({ title }) => {
    if (title === undefined) return '(not in the log)';
    const name = Object.hasOwn(known, title) ? known[title] : / \(([\w.-]+)\)$/.exec(title)?.[1];
    return name || title || '(unnamed)';
  });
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

export async function readLog(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<{ trace: Trace; history: History }> {
  const { name: file = '', content = '' } = request.files[0] ?? {};
  const text = toText(content);
  const { input, passes } = readPasses(splitLog(text));
  const { llvm, backend } = await engine.info();
  const names = await namePasses(engine, passes, signal);
  const notes = await engine.call('passNotes', { passes: [...new Set(names)] }, { signal });
  const [start = [], ...edits] = await diffAll(
    engine,
    [input, ...passes.map(({ changes }) => changes)],
    signal,
  );

  const history = new History();
  history.start(start);
  const counts = new Map<string, number>();
  let inBackend = false;
  const steps = passes.map(({ unit, loop, note, printed }, index): Step => {
    const pass = names[index] ?? '';
    const own = edits[index] ?? [];
    history.push(own);
    const id = unit ? `${pass}@${unit}` : pass;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    inBackend ||= pass === backend[0] || (pass.startsWith('dxil-') && backend.includes(pass));
    return {
      id: count > 1 ? `${id}#${count}` : id,
      pass,
      stage: inBackend || printed ? 'backend' : 'optimizer',
      origin: 'llvm',
      changed: own.length > 0,
      added: own.reduce((sum, edit) => sum + edit.insert.length, 0),
      removed: own.reduce((sum, edit) => sum + edit.remove, 0),
      resource: false,
      ...notes[pass],
      unit,
      loop,
      note,
      printed,
    };
  });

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
