// `dxstep FILE [options]` as a tool of a RUN line, which is how the extensions are tested. It prints the
// text after the last step, or after the one that `--step=ID` names, or the Trace with `--json`, and
// the diagnostics on standard error.

import { CommandError } from '../../wasm-bindings/runner.ts';
import { exitCode } from '../core/exit.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import type { Diagnostic, Outcome } from '../core/trace.ts';
import { LimitExceeded, Unsupported } from './errors.ts';
import { readFile } from './native.ts';
import { complain, type Exit, type Process } from './process.ts';

function formatDiagnostic({ file, line, column, severity, message, notes }: Diagnostic): string {
  const place = [file, line, column].filter(Boolean).join(':');
  const lines = [`${place && `${place}: `}${severity}: ${message}`];
  return [...lines, ...notes.map((note) => `note: ${note}`)].join('\n');
}

/** The diagnostics and the crash of a run, as a compiler would print them. */
export function formatOutcome({ status, diagnostics, failure }: Outcome): string {
  const lines = diagnostics.map(formatDiagnostic);
  if (failure) lines.push(`${status} in ${failure.pass}: ${failure.message}`);
  return lines.map((line) => `${line}\n`).join('');
}

export async function stepper(process: Process): Promise<Exit> {
  const { session, write } = process;
  const { engine, files, disk, signal } = session;
  const step = process.args.find((arg) => arg.startsWith('--step='));
  const [path = '', ...args] = process.args.filter((arg) => arg !== '--json' && arg !== step);
  // `not` would take a complaint about the order of the words for the failure that it expects.
  if (/^-./.test(path)) throw new Unsupported(`'${path}' in the place of dxstep's file`);
  const content = path === '-' ? process.stdin : await readFile(session, path);
  if (!content) return complain(process, `the first argument must be a file, and '${path}' is not`);

  const name = normalizePath(path);
  const sources = [{ name, content }, ...files.all().filter((file) => file.name !== name)];
  // Otherwise the file's first RUN line would add its options to this one's.
  const own = `--run-line=${process.runLine ?? 1}`;
  const request = { files: sources, args: [own, ...args], disk, timeLimit: session.timeLeft() };
  try {
    const run = await engine.compile(request, { signal });
    const { trace, container, listing } = run;
    if (trace.status === 'limit') session.timeLeft();
    write('stderr', formatOutcome(trace));
    const json = process.args.includes('--json');
    const index = step === undefined ? undefined : run.indexOf(step.slice('--step='.length));
    if (step !== undefined && index === undefined)
      return complain(process, `${step}: no such step`);
    const text = index === undefined ? trace.output : run.ir(index);
    write('stdout', json ? `${JSON.stringify(trace, null, 2)}\n` : text);
    for (const [option, output] of Object.entries({ '-Fo': container, '-Fc': listing })) {
      const target = args.includes(option) ? args[args.indexOf(option) + 1] : undefined;
      if (target !== undefined && output !== undefined) files.set(target, output);
    }
    return exitCode[trace.status];
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    if (error.status === 'limit') throw new LimitExceeded(error.message);
    complain(process, error.message);
    return exitCode.usage;
  }
}
