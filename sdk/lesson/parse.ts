// Reads a lesson from its text. docs/page.md describes the format.

import type { LinkState } from '../link/state.ts';

export interface LessonExample {
  file: string;
  content: string;
  args: string[];
}

export interface LessonPage {
  title: string;
  paragraphs: string[];
  /** What the page opens. */
  state: LinkState;
  resource?: string;
  /** Lines that contain one of these texts are lit. */
  light: { source: string[]; ir: string[]; before: string[] };
  checks: { path: string; value: unknown }[];
  /** The edits of the first file that solve the page's task. The checks then describe the solution. */
  answer: { from: string; to: string }[];
  /** The answer edits the IR after the page's step instead, and the run continues from that. */
  continues?: boolean;
}

export interface Lesson {
  title: string;
  pages: LessonPage[];
}

const fence = '```';

/** The first word and the rest. */
function splitWord(text: string): [string, string] {
  const [word = ''] = text.split(/\s/, 1);
  return [word, text.slice(word.length).trim()];
}

function splitAt(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  if (at <= 0) throw new Error(`Expected something, then “${separator}”.`);
  return [text.slice(0, at).trim(), text.slice(at + separator.length).trim()];
}

function parseArgs(text: string): string[] {
  if (!text.startsWith('[')) return text.split(/\s+/).filter(Boolean);
  return (JSON.parse(text) as unknown[]).map(String);
}

class Reader {
  readonly lesson: Lesson = { title: '', pages: [] };
  /** The number of the line being read. */
  line = 0;
  readonly #lines: string[];
  readonly #examples: LessonExample[];
  #inParagraph = false;
  #hasOwnFiles = false;

  constructor(text: string, examples: LessonExample[]) {
    this.#lines = text.split(/\r?\n/);
    this.#examples = examples;
  }

  read(): void {
    while (this.line < this.#lines.length) {
      const text = this.#lines[this.line++]?.trim() ?? '';
      const [word, rest] = splitWord(text);
      const continues = this.#inParagraph;
      this.#inParagraph = false;
      if (word === '#') this.lesson.title = rest;
      else if (word === '##') this.#startPage(rest);
      else if (word.startsWith('@')) this.#direct(word, rest);
      else if (text !== '') {
        const { paragraphs } = this.#page();
        paragraphs.push(continues ? `${paragraphs.pop()} ${text}` : text);
        this.#inParagraph = true;
      }
    }
  }

  #page(): LessonPage {
    const page = this.lesson.pages.at(-1);
    if (!page) throw new Error('Start a page with “## Its title” first.');
    return page;
  }

  #startPage(title: string): void {
    const state = { files: [], args: [], ...this.lesson.pages.at(-1)?.state };
    const light = { source: [], ir: [], before: [] };
    this.lesson.pages.push({ title, paragraphs: [], state, light, checks: [], answer: [] });
    this.#hasOwnFiles = false;
  }

  /** The fenced block that starts on the next line. It ends at a fence like its first. */
  #block(): string {
    const opening = /^`{3,}/.exec(this.#lines[this.line] ?? '')?.[0];
    if (!opening) throw new Error(`Expected ${fence} on the next line.`);
    const start = this.line + 1;
    let end = start;
    while (end < this.#lines.length && this.#lines[end]?.trimEnd() !== opening) end++;
    if (end === this.#lines.length) throw new Error(`The block has no closing ${opening}.`);
    this.line = end + 1;
    return this.#lines.slice(start, end).join('\n') + '\n';
  }

  #direct(directive: string, text: string): void {
    const page = this.#page();
    const { state } = page;
    if (text === '' && directive !== '@args' && directive !== '@continue')
      throw new Error(`${directive} needs a value.`);
    switch (directive) {
      case '@example': {
        const example = this.#examples.find(({ file }) => file === text);
        if (!example) throw new Error(`There is no example ${text}.`);
        state.files = [{ name: example.file, content: example.content }];
        state.args = example.args;
        this.#hasOwnFiles = true;
        break;
      }
      case '@file': {
        const others = this.#hasOwnFiles ? state.files : [];
        if (others.some(({ name }) => name === text))
          throw new Error(`The page already has a file ${text}.`);
        state.files = [...others, { name: text, content: this.#block() }];
        this.#hasOwnFiles = true;
        break;
      }
      case '@args':
        state.args = parseArgs(text);
        break;
      case '@step':
        state.step = text;
        break;
      case '@pane':
        state.pane = text;
        break;
      case '@form':
        if (text !== 'plain' && text !== 'exact') throw new Error('Expected plain or exact.');
        state.plain = text === 'plain';
        break;
      case '@extra': {
        const [pane, json] = splitWord(text);
        state.extras = { ...state.extras, [pane]: JSON.parse(json) as unknown };
        break;
      }
      case '@resource':
        page.resource = text;
        break;
      case '@source':
        page.light.source.push(text);
        break;
      case '@ir':
        page.light.ir.push(text);
        break;
      case '@before':
        page.light.before.push(text);
        break;
      case '@check': {
        const [path, json] = splitAt(text, '=');
        page.checks.push({ path, value: JSON.parse(json) });
        break;
      }
      case '@answer': {
        const [from, to] = splitAt(text, '=>');
        page.answer.push({ from, to });
        break;
      }
      case '@continue':
        page.continues = true;
        break;
      default:
        throw new Error(`There is no directive ${directive}.`);
    }
  }
}

/** Throws a SyntaxError that says what is wrong, and where. */
export function parseLesson(text: string, examples: LessonExample[] = []): Lesson {
  const reader = new Reader(text, examples);
  try {
    reader.read();
  } catch (error) {
    throw new SyntaxError(`Line ${reader.line}: ${(error as Error).message}`, { cause: error });
  }
  const { lesson } = reader;
  if (lesson.title === '') throw new SyntaxError('The lesson needs a title, as in “# Its title”.');
  if (!lesson.pages[0]?.state.files.length)
    throw new SyntaxError('The first page needs an @example or a @file.');
  return lesson;
}

/** The text of a lesson whose one page opens `state`, for a teacher to go on from. */
export function draftLesson(state: LinkState): string {
  const { files, args, step, pane, plain, resource, extras } = state;
  const blocks = files.flatMap(({ name, content }) => {
    if (typeof content !== 'string') return [];
    let bounds = fence;
    while (content.includes(bounds)) bounds += '`';
    return [`@file ${name}`, bounds, content.trimEnd(), bounds];
  });
  return [
    '# My lesson',
    '',
    '## First page',
    '',
    'Say here what to look at. Start the next page with two number signs.',
    '',
    `@args ${args.some((arg) => /[\s[]/.test(arg)) ? JSON.stringify(args) : args.join(' ')}`,
    ...(step ? [`@step ${step}`] : []),
    ...(pane ? [`@pane ${pane}`] : []),
    ...(plain === false ? ['@form exact'] : []),
    ...(resource ? [`@resource ${resource}`] : []),
    ...Object.entries(extras ?? {})
      .filter(([id]) => id !== 'lesson')
      .map(([id, json]) => `@extra ${id} ${JSON.stringify(json)}`),
    ...blocks,
    '',
  ].join('\n');
}
