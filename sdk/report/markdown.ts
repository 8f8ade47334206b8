// Markdown in which the user's text stays text.

function backticks(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

export function codeBlock(text: string, language = 'text'): string {
  const fence = backticks(text, 3);
  return `${fence}${language}\n${text.replace(/\r\n?/g, '\n').replace(/\n$/, '')}\n${fence}`;
}

export function codeSpan(text: string): string {
  const line = text.replace(/\p{Cc}/gu, ' ');
  const ticks = backticks(line, 1);
  const padding = line.includes('`') || line === '' ? ' ' : '';
  return `${ticks}${padding}${line}${padding}${ticks}`;
}

export function hyperlink(title: string, url: string): string {
  return `[${title}](<${url.replace(/[\s<>\\]/g, encodeURIComponent)}>)`;
}
