// Lines of text for a terminal.

/** Names and messages come from the input, and must not steer the terminal. */
export function printable(lines: string[]): string {
  return lines
    .map((line) => `${line}\n`)
    .join('')
    .replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export function table(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, i) => (widths[i] = Math.max(widths[i] ?? 0, cell.length)));
  return rows.map((row) =>
    `  ${row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  ')}`.trimEnd(),
  );
}
