// Picks a compiler's diagnostics and its crash out of what it prints. It has no other way to tell them.

import type { Diagnostic, Failure } from '../core/trace.ts';
import type { Ended } from './process.ts';

const diagnostic =
  /^(?:([^:]+(?::[\\/][^:]+)?):(\d+):(\d+): |[^\s:]+: )?(?:fatal )?(error|warning|note): +([^\s;].*)/;
const fatal =
  /^(?:LLVM ERROR: |UNREACHABLE executed|Internal compiler error|fatal error: error in backend)|^(?:\S+: \S+:\d+: .*)?Assertion (?:`|failed)/;
const stackStart = /^(?:PLEASE submit a bug report|Stack dump)/;
const mostDiagnostics = 1000;
const mostStackLines = 300;

export class Messages {
  /** Each with the number of passes that had ended before it. */
  readonly found: { diagnostic: Diagnostic; after: number }[] = [];
  #fatal: string | undefined;
  #stack: string[] | undefined;
  #last = '';

  add(line: string, after: number): void {
    if (stackStart.test(line)) this.#stack ??= [];
    if (this.#stack) {
      if (this.#stack.length < mostStackLines) this.#stack.push(line);
      return;
    }
    // Nearly all lines are IR, and begin so.
    if (/^(?:$|[ !%@;}])/.test(line)) return;
    this.#last = line;
    if (fatal.test(line)) return void (this.#fatal ??= line);
    const [, file = '', row, column, severity, text] = diagnostic.exec(line) ?? [];
    if (text === undefined || this.found.length >= mostDiagnostics) return;
    // llc puts the place after the word.
    const message = text.replace(/^<unknown>:0:0: /, '');
    const owner = this.found.at(-1)?.diagnostic;
    if (severity === 'note' && owner) {
      owner.notes.push(row ? `${file}:${row}:${column}: ${message}` : message);
      return;
    }
    const place = { file, line: row ? Number(row) : null, column: column ? Number(column) : null };
    this.found.push({
      diagnostic: { severity: severity as Diagnostic['severity'], message, ...place, notes: [] },
      after,
    });
  }

  /** `pass` is the title that the stack trace gives it, or empty. */
  crash({ exit }: Ended): Failure | undefined {
    const stack = this.#stack?.join('\n').trimEnd();
    if (typeof exit === 'number' && (exit === 0 || !(stack ?? this.#fatal))) return undefined;
    const running = [...(stack ?? '').matchAll(/Running pass ["'](.+?)["'] on /g)].at(-1)?.[1];
    const message =
      this.#fatal ?? `the compiler crashed${typeof exit === 'string' ? ` (${exit})` : ''}`;
    return { pass: running?.replace(/<.*/, '') ?? '', message, stack };
  }

  /** A compiler that fails without a diagnostic that can be read still gets one. */
  ensureError({ exit }: Ended, after: number): void {
    if (this.found.some((one) => one.diagnostic.severity === 'error')) return;
    const message = `the compiler exited with status ${exit}${this.#last && `: ${this.#last.slice(0, 300)}`}`;
    const place = { file: '', line: null, column: null };
    this.found.push({ diagnostic: { severity: 'error', message, ...place, notes: [] }, after });
  }
}
