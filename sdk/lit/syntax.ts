// The shell syntax of a RUN line, as lit reads it: words, quotes, redirections, `|`, `&&`, `||` and `;`.

import { ScriptError, Unsupported } from './errors.ts';

export interface Redirection {
  /** Such as `<`, `>`, `2>>` or `2>&`. */
  operator: string;
  target: string;
}

export interface Command {
  words: string[];
  redirections: Redirection[];
}

export interface Pipeline {
  /** What joins it to the pipeline before; `;` for the first. */
  after: ';' | '&&' | '||';
  commands: Command[];
}

const operatorPattern = /\|\||&&|&>|\d?(?:>>|>&|<&|<<|[<>])|[|;&]/y;
const wordPartPattern = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s|&;<>'"\\]+)/sy;
const spacePattern = /\s*/y;

type Token = { word: string } | { operator: string };

function tokenize(text: string): Token[] {
  let position = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    position += match?.[0].length ?? 0;
    return match;
  };

  const tokens: Token[] = [];
  for (take(spacePattern); position < text.length; take(spacePattern)) {
    const operator = take(operatorPattern);
    if (operator) {
      tokens.push({ operator: operator[0] });
      continue;
    }
    const parts: string[] = [];
    for (let part; (part = take(wordPartPattern));) {
      const [, single, double, escaped, plain = ''] = part;
      parts.push(single ?? double?.replace(/\\(["\\$])/g, '$1') ?? escaped ?? plain);
    }
    if (parts.length === 0) throw new ScriptError(`${text[position]} is never closed`);
    tokens.push({ word: parts.join('') });
  }
  return tokens;
}

/** Throws a ScriptError for bad syntax. An empty line has no pipelines. */
export function parseCommandLine(text: string): Pipeline[] {
  const tokens = tokenize(text).values();
  let command: Command = { words: [], redirections: [] };
  let pipeline: Pipeline = { after: ';', commands: [command] };
  const pipelines = [pipeline];

  for (const token of tokens) {
    if ('word' in token) {
      command.words.push(token.word);
      continue;
    }
    const { operator } = token;
    if (command.words.length === 0) throw new ScriptError(`no command before '${operator}'`);
    if (operator === '&') throw new Unsupported("the shell's '&'");
    if (operator === '|') {
      pipeline.commands.push((command = { words: [], redirections: [] }));
    } else if (operator === ';' || operator === '&&' || operator === '||') {
      command = { words: [], redirections: [] };
      pipelines.push((pipeline = { after: operator, commands: [command] }));
    } else {
      const target = tokens.next().value;
      if (!target || !('word' in target)) throw new ScriptError(`no file after '${operator}'`);
      command.redirections.push({ operator, target: target.word });
    }
  }
  if (command.words.length > 0) return pipelines;
  if (text.trim() === '') return [];
  throw new ScriptError('the line ends where a command should follow');
}
