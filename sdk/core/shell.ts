// The words of a command line: for the options that a person types, and for lit's RUN lines.

export interface Word {
  text: string;
  /** Its characters that are neither quoted nor escaped. */
  bare: string;
  /** It ends inside a quote, which then runs to the end of the line. */
  open: boolean;
}

/** In the syntax of regular expressions. */
interface Dialect {
  /** What a backslash escapes. Before anything else it stands for itself. */
  escapable: string;
  operator?: string;
  /** The characters that end a word, beside blanks. */
  stops?: string;
}

/** Splits at blanks outside quotes, as a POSIX shell does, but expands nothing. A string is an operator. */
export function tokenize(
  line: string,
  { escapable, operator = '(?!)', stops = '' }: Dialect,
): (Word | string)[] {
  const piece = String.raw`'([^']*)('?)|"((?:\\.|[^"\\])*)("?)|\\(${escapable})|([^\s'"${stops}])`;
  const pieces = new RegExp(piece, 'gs');
  return Array.from(line.matchAll(new RegExp(`(${operator})|(?:${piece})+`, 'gs')), (token) => {
    if (token[1]) return token[1];
    const word = { text: '', bare: '', open: false };
    for (const match of token[0].matchAll(pieces)) {
      const [, single, singleEnd, double, doubleEnd, escaped, bare = ''] = match;
      word.text += single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? bare;
      word.bare += bare;
      word.open ||= (singleEnd ?? doubleEnd) === '';
    }
    return word;
  });
}

/** The words of a line of options. The backslashes of a Windows path stay, and an open quote runs to the end. */
export function splitArguments(text: string): string[] {
  // A blank is escaped only within a word: `-I inc\ -DA` ends a folder, and a lone `\` a line.
  const escapable = String.raw`['"\\]|(?<=\S\\)[ \t](?![\s/-])`;
  return (tokenize(text, { escapable }) as Word[]).map((word) => word.text);
}

/** Joins words so that a POSIX shell, and `splitArguments`, read each back as it is. */
export function quoteArguments(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ');
}
