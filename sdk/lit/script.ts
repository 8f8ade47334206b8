// Finds lit's directives in a test, and joins those that continue with a backslash.

import { ScriptError } from './errors.ts';

export interface Directive {
  keyword: 'RUN' | 'DEFINE' | 'REDEFINE';
  text: string;
  /** Its first and last line in the file, from 1. */
  line: number;
  endLine: number;
}

export interface Script {
  /** In the order of the file. */
  directives: Directive[];
  /** Boolean expressions over features. */
  xfail: string[];
  requires: string[];
  unsupported: string[];
}

const directivePattern = /(RUN|XFAIL|REQUIRES|UNSUPPORTED|REDEFINE|DEFINE):|END\./;

function withLineNumbers(text: string, line: number): string {
  return text.replace(/%\(line(?: *([+-]) *(\d+))?\)/g, (_, sign = '+', distance = '0') =>
    String(line + Number(`${sign}${distance}`)),
  );
}

/** Throws a ScriptError if a continued line never ends. */
export function parseScript(source: string): Script {
  const found: (Omit<Directive, 'keyword'> & { keyword: string })[] = [];
  const unfinished = new Map<string, (typeof found)[number]>();

  for (const [index, content] of source.split('\n').entries()) {
    const match = directivePattern.exec(content);
    if (!match) continue;
    const [marker, keyword] = match;
    const line = index + 1;
    const text = withLineNumbers(content.slice(match.index + marker.length).trimEnd(), line);
    if (keyword === undefined) {
      if (text === '') break;
      continue;
    }
    let directive = unfinished.get(keyword);
    if (!directive) found.push((directive = { keyword, text: '', line, endLine: line }));
    const continues = text.endsWith('\\');
    directive.text += continues ? text.slice(0, -1) : text;
    directive.endLine = line;
    if (continues) unfinished.set(keyword, directive);
    else unfinished.delete(keyword);
  }
  for (const { keyword, endLine } of unfinished.values()) {
    throw new ScriptError(`line ${endLine}: no ${keyword} line continues after the backslash`);
  }

  const expressions = (name: string): string[] =>
    found
      .filter(({ keyword }) => keyword === name)
      .flatMap(({ text }) => text.split(',').map((part) => part.trim()))
      .filter((part) => part !== '');
  return {
    directives: found
      .filter((each): each is Directive => ['RUN', 'DEFINE', 'REDEFINE'].includes(each.keyword))
      .map((each) => ({ ...each, text: each.text.trim() })),
    xfail: expressions('XFAIL'),
    requires: expressions('REQUIRES'),
    unsupported: expressions('UNSUPPORTED'),
  };
}
