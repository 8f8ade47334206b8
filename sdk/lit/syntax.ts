// The shell syntax of a RUN line, as lit reads it: words, quotes, redirections, `|`, `&&`, `||` and `;`.

import { tokenize, type Word } from '../core/shell.ts';
import { ScriptError, Unsupported } from './errors.ts';

export interface Redirection {
  /** Such as `<`, `>`, `2>>` or `2>&`. */
  operator: string;
  target: string;
}

export interface Command {
  words: string[];
  redirections: Redirection[];
  /** The words and targets that have a `*` or `?` outside quotes. */
  wildcards?: string[];
}

export interface Pipeline {
  /** What joins it to the pipeline before; `;` for the first. */
  after: ';' | '&&' | '||';
  commands: Command[];
}

const dialect = {
  escapable: '.',
  operator: /\|\||&&|&>|\d?(?:>>|>&|<&|<<|[<>])|[|;&]/.source,
  stops: '|&;<>',
};

/** Throws a ScriptError for bad syntax. An empty line has no pipelines. */
export function parseCommandLine(text: string): Pipeline[] {
  const all = tokenize(text, dialect);
  if (all.some((token) => typeof token !== 'string' && token.open)) {
    throw new ScriptError('a quote is never closed');
  }
  const tokens = all.values();
  let command: Command = { words: [], redirections: [] };
  let pipeline: Pipeline = { after: ';', commands: [command] };
  const pipelines = [pipeline];
  const note = ({ text, bare }: Word): string => {
    if (/[*?]/.test(bare)) (command.wildcards ??= []).push(text);
    return text;
  };

  for (const token of tokens) {
    if (typeof token !== 'string') {
      command.words.push(note(token));
      continue;
    }
    const operator = token;
    if (command.words.length === 0) throw new ScriptError(`no command before '${operator}'`);
    if (operator === '&') throw new Unsupported("the shell's '&'");
    if (operator === '|') {
      pipeline.commands.push((command = { words: [], redirections: [] }));
    } else if (operator === ';' || operator === '&&' || operator === '||') {
      command = { words: [], redirections: [] };
      pipelines.push((pipeline = { after: operator, commands: [command] }));
    } else {
      const target = tokens.next().value;
      if (typeof target !== 'object') throw new ScriptError(`no file after '${operator}'`);
      command.redirections.push({ operator, target: note(target) });
    }
  }
  if (command.words.length > 0) return pipelines;
  if (text.trim() === '') return [];
  throw new ScriptError('the line ends where a command should follow');
}
