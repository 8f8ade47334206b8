// Options as one line of text, and back.

/** Splits at blanks outside quotes, as a POSIX shell does, but expands nothing. An open quote runs to the end. */
export function splitArguments(text: string): string[] {
  const piece = /'([^']*)'?|"((?:\\.|[^"\\])*)"?|\\([\s'"\\])|([^\s'"])/gs;
  const words = text.match(new RegExp(`(?:${piece.source})+`, 'gs')) ?? [];
  return words.map((word) =>
    word.replace(
      piece,
      (_, single?: string, double?: string, escaped?: string, plain?: string) =>
        single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? plain ?? '',
    ),
  );
}

/** Joins words so that a POSIX shell, and `splitArguments`, read each back as it is. */
export function quoteArguments(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(' ');
}
