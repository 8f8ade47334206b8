// Runs one RUN line as lit's own shell does: a pipeline fails if any of its commands fails.

import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import { ScriptError, Unsupported } from './errors.ts';
import { checkSize, concatenate, isWithin, maxOutputBytes, toText } from './folder.ts';
import { readFile } from './native.ts';
import type { Exit, Findings, Process, Session, Tool } from './process.ts';
import { outputFolder } from './substitute.ts';
import type { Command, Pipeline, Redirection } from './syntax.ts';

/** A command with its `not`s taken off, and its paths filled in. */
export interface Call {
  /** Outermost first. */
  negations: ('not' | 'not --crash')[];
  name: string;
  args: string[];
  redirections: Redirection[];
  wildcards: string[];
}

export function toCall(command: Command, substitute: (word: string) => string): Call {
  const { words } = command;
  const negations: Call['negations'] = [];
  let next = 0;
  while (words[next] === 'not') {
    const crash = words[next + 1] === '--crash';
    negations.push(crash ? 'not --crash' : 'not');
    next += crash ? 2 : 1;
  }
  return {
    negations,
    name: (words[next] ?? '').replace(/^%/, ''),
    args: words.slice(next + 1).map(substitute),
    redirections: command.redirections.map((each) => ({
      ...each,
      target: substitute(each.target),
    })),
    wildcards: (command.wildcards ?? []).map(substitute),
  };
}

/** The temporary files that a call names, and whether it plainly writes them. */
function temporaries({ args, redirections }: Call): { path: string; written: boolean }[] {
  const words = [...args, ...redirections.flatMap(({ operator, target }) => [operator, target])];
  return words.flatMap((word, index) => {
    const start = word.indexOf(outputFolder);
    if (start < 0) return [];
    const before = word.slice(0, start) || (words[index - 1] ?? '');
    const written = /^(--?(o|out|Fo|Fc)=?|.?>.?)$/.test(before);
    return [{ path: normalizePath(word.slice(start)), written }];
  });
}

/** lit leaves a wildcard that matches no file as it is. Any other would be silently wrong here. */
function refuseWildcard(word: string, { files, disk }: Session): void {
  const start = normalizePath(word.slice(0, word.search(/[*?[]/)));
  const names = [...files.all().map(({ name }) => name), ...files.unknown.keys()];
  const onDisk = disk && /^[^-].*\/|^\//.test(word) && !word.startsWith(outputFolder);
  if (onDisk || names.some((name) => name.startsWith(start))) {
    throw new Unsupported(`the wildcard in '${word}'`);
  }
}

/** Why a call failed; undefined if it did what its `not`s expect. */
function judge({ name, negations }: Call, exit: Exit): string | undefined {
  const final = negations.reduceRight<Exit>((inner, negation) => {
    const expected = negation === 'not' ? inner !== 0 && inner !== 'crash' : inner === 'crash';
    return expected ? 0 : 1;
  }, exit);
  if (final === 0) return undefined;
  const what = exit === 'crash' ? 'crashed' : exit === 0 ? 'succeeded' : `exited with ${exit}`;
  return `${name} ${what}${negations.length > 0 ? ` under '${negations.join(' ')}'` : ''}`;
}

/** Where output is gathered: for a file, or else for the pipe or the log. */
interface Sink {
  file?: { path: string; append: boolean };
  chunks: Uint8Array[];
}

function connect(
  redirections: Redirection[],
  pipe: Sink,
  log: Sink,
): { stdin?: string; stdout: Sink; stderr: Sink } {
  const streams: ReturnType<typeof connect> = { stdout: pipe, stderr: log };
  for (const { operator, target } of redirections) {
    const sink = { file: { path: target, append: operator.endsWith('>>') }, chunks: [] };
    if (operator === '<') streams.stdin = target;
    else if (/^1?>>?$/.test(operator)) streams.stdout = sink;
    else if (/^2>>?$/.test(operator)) streams.stderr = sink;
    else if (operator === '2>&' && target === '1') streams.stderr = streams.stdout;
    else if (/^(&>|>&)$/.test(operator)) streams.stdout = streams.stderr = sink;
    else throw new Unsupported(`the redirection '${operator}${target}'`);
  }
  return streams;
}

export class Shell {
  readonly findings: Findings = { comparisons: [], notes: [] };
  readonly #log: Uint8Array[] = [];
  readonly #session: Session;
  readonly #tools: Map<string, Tool>;
  readonly #runLine: number;

  constructor(session: Session, tools: Map<string, Tool>, runLine: number) {
    this.#runLine = runLine;
    this.#session = session;
    this.#tools = tools;
  }

  /** What was printed, and not piped or redirected. */
  get output(): string {
    return this.#log.map(toText).join('');
  }

  /** Gives the reason if the line fails. Throws the errors of errors.ts. */
  async run(line: { after: Pipeline['after']; calls: Call[] }[]): Promise<string | undefined> {
    const calls = line.flatMap((pipeline) => pipeline.calls);
    try {
      for (const { name } of calls) this.#find(name);
      let failure: string | undefined;
      for (const { after, calls } of line) {
        const skip = after === (failure === undefined ? '||' : '&&');
        if (!skip) failure = await this.#pipe(calls);
      }
      return failure;
    } catch (error) {
      if (error instanceof Unsupported) this.#forgetOutputs(calls, error);
      throw error;
    }
  }

  #find(name: string): Tool {
    const tool = this.#tools.get(name);
    if (!tool) throw new Unsupported(`the tool '${name}'`);
    return tool;
  }

  /** A later line that reads what these calls should have written can neither pass nor fail. */
  #forgetOutputs(calls: Call[], why: Unsupported): void {
    const { files } = this.#session;
    for (const { path, written } of calls.flatMap(temporaries)) {
      if (written || files.list(path).length === 0) files.unknown.set(path, why);
    }
  }

  #checkInputs(call: Call): void {
    const { files } = this.#session;
    for (const { path } of temporaries(call)) {
      for (const [unknown, why] of files.unknown) {
        if (path === unknown || (isWithin(path, unknown) && !files.get(path))) throw why;
      }
    }
  }

  async #pipe(calls: Call[]): Promise<string | undefined> {
    let failure: string | undefined;
    let piped: Uint8Array = new Uint8Array();
    for (const call of calls) {
      const { exit, stdout } = await this.#call(call, piped);
      // Only now is it known which of the files that it names it has written anew.
      if (call.name !== 'mkdir') this.#checkInputs(call);
      failure ??= judge(call, exit);
      piped = stdout;
    }
    this.#log.push(piped);
    return failure;
  }

  async #call(call: Call, piped: Uint8Array): Promise<{ exit: Exit; stdout: Uint8Array }> {
    const session = this.#session;
    session.timeLeft();
    for (const word of call.wildcards) refuseWildcard(word, session);
    const [pipe, log]: [Sink, Sink] = [{ chunks: [] }, { chunks: [] }];
    const streams = connect(call.redirections, pipe, log);
    const stdin = streams.stdin === undefined ? piped : await readFile(session, streams.stdin);
    if (!stdin) {
      this.#checkInputs(call);
      throw new ScriptError(`there is no file '${streams.stdin}'`);
    }

    let size = 0;
    const write: Process['write'] = (stream, content) => {
      size += content.length;
      if (size <= maxOutputBytes) streams[stream].chunks.push(bytesOf(content));
    };
    const { name, args } = call;
    const process = {
      name,
      args,
      runLine: this.#runLine,
      stdin,
      write,
      session,
      findings: this.findings,
    };
    const exit = await this.#find(name)(process);
    checkSize(size);

    for (const { file, chunks } of new Set([streams.stdout, streams.stderr])) {
      if (!file) continue;
      const before = file.append ? session.files.get(file.path) : undefined;
      session.files.set(file.path, concatenate(before ? [before, ...chunks] : chunks));
    }
    this.#log.push(concatenate(log.chunks));
    return { exit, stdout: concatenate(pipe.chunks) };
  }
}
