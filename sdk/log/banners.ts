// Reads the banners that LLVM's and DXC's pass managers print.

/** What a banner says about the text below it. */
export type BannerKind = 'start' | 'before' | 'after' | 'unchanged' | 'filtered' | 'ignored';

export interface Banner {
  kind: BannerKind;
  /** A class name in the new pass manager, a description in the legacy one. */
  title: string;
  /** The function or call-graph component, where the banner names one. */
  unit?: string;
  loop?: string;
}

export interface Section extends Banner {
  lines: string[];
}

export const bannerStart =
  /^(?:[;#] )?\*\*\* (?:IR Dump (?:After|Before|At Start)|IR Pass|IR Deleted After|Dump of (?:Module )?IR Before Last Pass)\b/;

const endings: [string, BannerKind | undefined][] = [
  [' omitted because no change', 'unchanged'],
  [' filtered out', 'filtered'],
  [' Filtered Out', 'filtered'],
  [' ignored', 'ignored'],
  [' (invalidated)', undefined],
  [' invalidated', undefined],
  [' Started', undefined],
];

function readUnit(text: string): Pick<Banner, 'unit' | 'loop'> {
  if (text === '[module]' || /^(?:Parallel )?Loop at depth /.test(text)) return {};
  const split = text.indexOf(' in function ');
  if (text.startsWith('loop %') && split > 0) {
    const loop = text.slice('loop %'.length, split);
    const unit = text.slice(split + ' in function '.length);
    return loop === '<unnamed loop>' ? { unit } : { unit, loop };
  }
  const isComponent = text.startsWith('(') && text.endsWith(')');
  return { unit: isComponent ? text.slice(1, -1).replaceAll(', ', ',') : text };
}

function readBanner(opening: string, rest: string): Banner {
  let kind: BannerKind = opening.includes('Before') ? 'before' : 'after';
  if (opening.endsWith('At Start')) return { kind: 'start', title: '' };
  const ending = endings.find(([text]) => rest.endsWith(text));
  if (ending) {
    rest = rest.slice(0, -ending[0].length);
    kind = ending[1] ?? kind;
  }
  // -print-pass-numbers counts the passes.
  rest = rest.trim().replace(/^\d+-/, '');

  // A legacy description is a sentence, and may have an "on" of its own.
  const on = /^(\S+|.*?[)>]) on /.exec(rest);
  if (!on) return { kind, title: rest };
  return { kind, title: on[1] ?? '', ...readUnit(rest.slice(on[0].length)) };
}

/** The section that a line begins, if it is a banner. */
export function readSection(line: string): Section | undefined {
  const opening = bannerStart.exec(line)?.[0];
  const close = opening ? line.indexOf(' ***', opening.length) : -1;
  if (!opening || close < 0) return undefined;
  const section: Section = { ...readBanner(opening, line.slice(opening.length, close)), lines: [] };
  // -print-module-scope names the unit here. DXC starts the dump here.
  const tail = line.slice(close + ' ***'.length);
  const scope = /^ \((function|loop|scc): %?(.*)\)$/.exec(tail);
  if (scope) section[scope[1] === 'loop' ? 'loop' : 'unit'] ??= scope[2];
  else if (tail !== ':') section.lines.push(tail);
  return section;
}
