// Makes LLVM's text of a draft, in which metadata kept its numbers (native/pipeline/ModuleText.h).

import type { Draft, Edit } from '../../schema/edits.ts';

// A quote inside a string is printed as an escape.
const token = /"[^"]*"|;.*|!(\d+)/g;

/** `drafts` are those of the versions from the draft's start up to `lines`. */
export function numberDraft(lines: string[], drafts: Draft[]): string[] {
  const parts: Draft['reached'] = {};
  for (const { reached } of drafts) Object.assign(parts, reached);
  const order = [...new Set(Object.values(parts).flat())];
  const numbers = new Map(order.map((node, number) => [node, number]));
  const renumber = (whole: string, node?: string): string =>
    node ? `!${numbers.get(Number(node))}` : whole;

  const first = lines.length - (drafts.at(-1)?.nodes ?? 0);
  return [...lines.slice(0, first), ...order.map((node) => lines[first + node] ?? '')].map(
    (line) => (line.includes('!') ? line.replace(token, renumber) : line),
  );
}

/** The edits between two texts, whose lines pair up as those of their drafts do under `guide`. */
export function realign(before: string[], after: string[], guide: Edit[]): Edit[] {
  const edits: Edit[] = [];
  let [old, now] = [0, 0];
  const replace = (remove: number, count: number): void => {
    const insert = after.slice(now, (now += count));
    if (remove === count && insert.every((line, index) => line === before[old + index])) {
      old += remove;
      return;
    }
    let last = edits.at(-1);
    if (!last || last.at + last.remove < old)
      edits.push((last = { at: old, remove: 0, insert: [] }));
    last.remove += remove;
    for (const line of insert) last.insert.push(line);
    old += remove;
  };
  const pairUntil = (end: number): void => {
    while (old < end && now < after.length) replace(1, 1);
  };

  if (before.length === after.length && before.every((line, index) => line === after[index])) {
    return edits;
  }
  for (const { at, remove, insert } of guide) {
    if (remove === insert.length) continue;
    pairUntil(Math.min(at, before.length));
    // The nodes at the end of a draft are not those of LLVM's text.
    if (old + remove >= before.length || now + insert.length >= after.length) break;
    replace(remove, insert.length);
  }
  pairUntil(before.length);
  replace(before.length - old, after.length - now);
  return edits;
}
