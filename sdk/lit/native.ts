// LLVM's tools, which are in the engine (native/tools). Each call is one command, and so like a process.

import type { EventOf } from '../../schema/commands.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import type { Engine } from '../core/run.ts';
import { LimitExceeded, Unsupported } from './errors.ts';
import { concatenate, toText, type Content } from './folder.ts';
import type { Exit, Findings, Process, Session, Tool } from './process.ts';
import type { Comparison } from './result.ts';
import { createSession } from './session.ts';

/** The name under which a tool finds its standard input. */
const stdinName = '<stdin>';

async function runNative(tool: string, args: string[], process: Process): Promise<Exit> {
  const { session, stdin, findings, write } = process;
  const { engine, files, disk, upgrade, signal } = session;
  const events: EventOf<'tool'>[] = [];
  const result = await engine.attempt(
    'tool',
    { tool, args, upgrade },
    {
      files: {
        ...Object.fromEntries(files.all().map(({ name, content }) => [name, content])),
        '/dev/null': '',
        [stdinName]: stdin,
      },
      disk,
      signal,
      timeLimit: session.timeLeft(),
      onEvent: (event) => events.push(event),
      onOutput: write,
    },
  );
  for (const [name, bytes] of result.files) if (!name.startsWith('disk:')) files.set(name, bytes);

  for (const event of events) {
    if ('note' in event) findings.notes.push(event.note);
    else {
      const { inputFile, ...comparison } = event.comparison;
      const input = inputFile === stdinName ? stdin : await readFile(session, inputFile);
      findings.comparisons.push({ ...comparison, input: toText(input ?? '') });
    }
  }

  if (result.status === 'ok') {
    if ('exit' in result.value) return result.value.exit;
    throw new Unsupported(result.value.unsupported, result.value.otherTarget);
  }
  // The tool called exit().
  if (result.status === 'error') return 1;
  if (result.status === 'limit') {
    // If it was time that ran out, name the test's limit and not what was left of it.
    session.timeLeft();
    throw new LimitExceeded(result.message);
  }
  if (result.message.includes('is left out of this build')) throw new Unsupported(result.message);
  if (!result.message.startsWith('LLVM ERROR')) write('stderr', `${result.message}\n`);
  return 'crash';
}

/** The engine's tool of this name, with arguments that go before those of the RUN line. */
export function nativeTool(tool: string, ...leading: string[]): Tool {
  return (process) => runNative(tool, [...leading, ...process.args], process);
}

/** Runs a tool outside any RUN line. */
export async function callTool(
  session: Session,
  [name = '', ...args]: string[],
  stdin: Content = '',
  tool = nativeTool(name),
): Promise<Findings & { exit: Exit; stdout: Uint8Array; stderr: string }> {
  const output = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  const findings: Findings = { comparisons: [], notes: [] };
  const write: Process['write'] = (stream, content) => output[stream].push(bytesOf(content));
  const process = { name, args, stdin: bytesOf(stdin), write, session, findings };
  const exit = await tool(process);
  const [stdout, stderr] = [concatenate(output.stdout), toText(concatenate(output.stderr))];
  return { ...findings, exit, stdout, stderr };
}

/** A file in memory or, where that is allowed, on disk. Only the engine can reach the disk. */
export async function readFile(session: Session, path: string): Promise<Uint8Array | undefined> {
  const known = session.files.get(path);
  if (known || !session.disk) return known;
  const { exit, stdout } = await callTool(session, ['read', path]);
  return exit === 0 ? stdout : undefined;
}

export interface FileCheckResult extends Comparison {
  passed: boolean;
  /** What FileCheck printed. */
  log: string;
}

/** Checks `input` against the CHECK lines of `checks`. `args` are FileCheck's options. */
export async function fileCheck(
  engine: Engine,
  checks: { name: string; content: Content },
  input: string,
  args: string[] = [],
  signal?: AbortSignal,
): Promise<FileCheckResult> {
  const session = createSession(engine, { files: [checks] }, signal);
  const command = ['FileCheck', ...args, '--', checks.name];
  const { exit, stderr, comparisons } = await callTool(session, command, input);
  const failures = comparisons[0]?.failures ?? [];
  return { passed: exit === 0, log: stderr, checkFile: checks.name, input, failures };
}
