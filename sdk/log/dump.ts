// Cuts the text below a banner into the parts that can be spliced: functions and their blocks.
// Only the printer's layout is read here. What the IR means is left to the engine.

/** A function with the comments above it, or the lines between two functions. */
export interface Part {
  name?: string;
  lines: string[];
}

export type Dump =
  | { kind: 'nothing' }
  | { kind: 'module' | 'functions'; parts: Part[] }
  /** Of a loop. */
  | { kind: 'blocks'; lines: string[] }
  /** From -print-changed=diff, which prints no function's first line. */
  | { kind: 'bodies'; bodies: Part[] }
  | { kind: 'machine'; lines: string[] };

const moduleStart = /^(?:; ModuleID|source_filename|target (?:datalayout|triple))/;
const functionStart = /^(?:define|declare) [^@]*@(?:"([^"]*)"|([-\w$.]+))/;
const topLevel = /^(?:$|[;@%!$^]|(?:attributes|target|source_filename|module|uselistorder\w*) )/;
const label = /^(?:("[^"]*"|[-\w$.]+):(?:$| +;)|; <label>:(\d+))/;
// eslint-disable-next-line no-control-regex -- the colours of -print-changed=cdiff
const colour = /\x1b\[\d*m/g;

/** The label that a line opens a block with. */
export function labelOf(line: string): string | undefined {
  const found = label.exec(line);
  return found?.[1] ?? found?.[2];
}

function inBody(line: string): boolean {
  return /^(?:$|[\s;])/.test(line) || label.test(line);
}

function trimEnd(lines: string[], drop: (line: string) => boolean): string[] {
  return lines.slice(0, lines.findLastIndex((line) => !drop(line)) + 1);
}

function unescape(name: string): string {
  return name.replace(/\\([0-9A-F]{2})/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
}

/** Stops where the compiler's other output begins. */
function readParts(lines: string[], whole: boolean): Part[] {
  const parts: Part[] = [];
  const seen = new Set<string>();
  let between: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? '';
    const start = functionStart.exec(line);
    if (!start) {
      const header = moduleStart.exec(line)?.[0];
      if (header && (!whole || seen.has(header) || parts.length > 0)) break;
      if (header) seen.add(header);
      if (!(whole ? topLevel : /^(?:$|;)/).test(line)) break;
      between.push(line);
      continue;
    }
    const comments = between.splice(between.findLastIndex((text) => !text.startsWith(';')) + 1);
    if (whole) parts.push({ lines: between });
    between = [];

    let end = at + 1;
    if (line.startsWith('define')) {
      while (end < lines.length && inBody(lines[end] ?? '')) end++;
      if (lines[end] === '}') end++;
    }
    const name = start[2] ?? unescape(start[1] ?? '');
    parts.push({ name, lines: comments.concat(lines.slice(at, end)) });
    at = end - 1;
  }
  if (whole) parts.push({ lines: trimEnd(between, (line) => /^(?:$|;(?! ModuleID))/.test(line)) });
  return parts;
}

/** The lines that a diff leaves. */
function applyDiff(lines: string[]): string[] {
  return lines.filter((line) => /^[ +]/.test(line)).map((line) => line.slice(1));
}

function readDiff(lines: string[], unit: string | undefined): Dump {
  const bodies: Part[] = [{ name: unit, lines: [] }];
  for (const line of lines) {
    const name = /^\*\*\* IR for function (.*) \*\*\*$/.exec(line)?.[1];
    if (name !== undefined) bodies.push({ name, lines: [] });
    else if (/^(?:$|[ +-])/.test(line)) bodies.at(-1)?.lines.push(line);
    else break;
  }
  // The legacy pass manager compares whole dumps.
  const whole = readText(applyDiff(bodies[0]?.lines ?? []));
  if (whole.kind !== 'nothing') return whole;
  return {
    kind: 'bodies',
    bodies: bodies
      .filter((body) => body.lines.some((line) => line !== ''))
      .map(({ name, lines }) => ({ name, lines: applyDiff(lines) })),
  };
}

function readText(all: string[]): Dump {
  const skip = all.findIndex((line) => line !== '' && line !== 'Printing <null> Function');
  const lines = skip < 0 ? [] : all.slice(skip);
  const first = lines[0] ?? '';
  if (first.startsWith('# Machine code'))
    return { kind: 'machine', lines: trimEnd(lines, (line) => line === '') };
  if (moduleStart.test(first)) return { kind: 'module', parts: readParts(lines, true) };
  const parts = readParts(lines, false);
  return parts.length > 0 ? { kind: 'functions', parts } : { kind: 'nothing' };
}

export function readDump(text: string[], unit: string | undefined): Dump {
  const dump = readText(text);
  if (dump.kind !== 'nothing') return dump;

  const lines = text.map((line) => line.replace(colour, ''));
  const first = lines.find((line) => line !== '') ?? '';
  if (/^(?:[+-]| $| \S|\*\*\* IR for function )/.test(first)) return readDiff(lines, unit);
  if (first !== '; Preheader:' && !label.test(first)) return dump;
  const end = lines.findIndex((line) => !inBody(line));
  return { kind: 'blocks', lines: end < 0 ? lines : lines.slice(0, end) };
}
