// The module as far as a log has shown it, with each partial dump put in its place.

import { labelOf, type Dump, type Part } from './dump.ts';

/** `before` stands at line `at` (from 0) of the text before the step, and becomes `after`. */
export interface Change {
  at: number;
  before: string[];
  after: string[];
}

/** By label, in order. An entry block without one has ''. */
function splitBlocks(body: string[]): Map<string, string[]> {
  const blocks = new Map<string, string[]>();
  let block: string[] | undefined;
  for (const line of body) {
    if (/^(?:$|; (?:Preheader:|Loop:|Exit blocks))/.test(line)) continue;
    const label = labelOf(line);
    if (label !== undefined || !block) blocks.set(label ?? '', (block = []));
    block.push(line);
  }
  return blocks;
}

function joinBlocks(blocks: Iterable<[string, string[]]>): string[] {
  return [...blocks].flatMap(([, lines]) => ['', ...lines]).slice(1);
}

/** A loop's dump does not say which blocks are gone, but nothing branches to those any more. */
function dropOrphans(blocks: [string, string[]][], old: Set<string>): [string, string[]][] {
  const targets = branchTargets(blocks.flatMap(([, lines]) => lines));
  // A number may have passed to another block.
  return blocks.filter(([label]) => targets.has(label) || !old.has(label) || /^\d+$/.test(label));
}

function branchTargets(lines: string[]): Set<string> {
  const mentions = lines.join('\n').matchAll(/\blabel %("[^"\n]*"|[-\w$.]+)/g);
  return new Set(Array.from(mentions, (mention) => mention[1] ?? ''));
}

function mergeBlocks(body: string[], dump: string[]): string[] {
  const blocks = splitBlocks(body);
  // A new block follows the known one that was printed before it.
  const added = new Map<string, [string, string[]][]>();
  let anchor = blocks.keys().next().value ?? '';
  for (const [label, lines] of splitBlocks(dump)) {
    if (blocks.has(label)) blocks.set((anchor = label), lines);
    else if (added.has(anchor)) added.get(anchor)?.push([label, lines]);
    else added.set(anchor, [[label, lines]]);
  }
  const merged = [...blocks].flatMap((block) => [block, ...(added.get(block[0]) ?? [])]);
  return joinBlocks(dropOrphans(merged, branchTargets(body)));
}

function withBody(lines: string[], edit: (body: string[]) => string[]): string[] {
  const start = lines.findIndex((line) => line.startsWith('define')) + 1;
  if (start === 0) return lines;
  return [...lines.slice(0, start), ...edit(lines.slice(start, -1)), '}'];
}

function same(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}

/** DXC numbers metadata anew in the dump of a function, and comments on instructions only in that of a module. */
function gist(line: string): string {
  return line.startsWith('  ') ? line.replace(/ +; .*|(?<= !)\d+/g, '') : line;
}

/** `lines`, but with the spelling of `old` wherever that is all that differs. */
function respell(old: string[], lines: string[]): string[] {
  const known = new Map<string, string[]>(old.map((line) => [gist(line), []]));
  for (const line of old.toReversed()) known.get(gist(line))?.push(line);
  return lines.map((line) => known.get(gist(line))?.pop() ?? line);
}

export class Spliced {
  /** A whole module has been dumped. */
  hasModule = false;
  /** The function that was dumped last: older banners do not name a loop's. */
  lastFunction: string | undefined;
  #parts: Part[] = [];
  #isDXC = false;

  /** Takes a dump in. Undefined if there is no place for it. */
  apply(dump: Dump, unit: string | undefined): Change[] | undefined {
    const updates = new Map<string | undefined, (lines: string[]) => string[]>();
    switch (dump.kind) {
      case 'nothing':
      case 'machine':
        return [];
      case 'module':
        return this.#replaceAll(dump.parts);
      case 'functions':
        for (const { name, lines } of dump.parts)
          updates.set(name, (old) => (this.#isDXC ? respell(old, lines) : lines));
        this.lastFunction = dump.parts.at(-1)?.name;
        break;
      case 'blocks':
        updates.set(this.functionOfLoop(unit), (lines) =>
          withBody(lines, (body) => mergeBlocks(body, dump.lines)),
        );
        break;
      case 'bodies':
        for (const { name, lines: diffed } of dump.bodies) {
          const body = joinBlocks(splitBlocks(diffed));
          updates.set(name, (lines) => (body.length === 0 ? [] : withBody(lines, () => body)));
        }
        break;
    }

    const changes: Change[] = [];
    let at = 0;
    let placed = updates.size === 0;
    for (const part of this.#parts) {
      const before = part.lines;
      const update = part.name === undefined ? undefined : updates.get(part.name);
      if (update) {
        placed = updates.delete(part.name);
        part.lines = update(before);
        if (!same(before, part.lines)) changes.push({ at, before, after: part.lines });
      }
      at += before.length;
    }
    if (dump.kind !== 'functions') return placed ? changes : undefined;

    const fresh = dump.parts.filter(({ name }) => updates.delete(name));
    const parts = fresh.flatMap((part, index) =>
      at === 0 && index === 0 ? [part] : [{ lines: [''] }, part],
    );
    for (const part of parts) this.#parts.push(part);
    if (parts.length > 0) changes.push({ at, before: [], after: parts.flatMap((p) => p.lines) });
    return changes;
  }

  /** Some releases name a loop's header where others name its function. */
  functionOfLoop(unit: string | undefined): string | undefined {
    return unit !== undefined && this.#has(unit) ? unit : this.lastFunction;
  }

  #has(name: string): boolean {
    return this.#parts.some((part) => part.name === name);
  }

  #replaceAll(parts: Part[]): Change[] {
    const before = this.#parts.flatMap((part) => part.lines);
    const after = parts.flatMap((part) => part.lines);
    this.#isDXC = after.slice(0, 4).some((line) => line.endsWith('"dxil-ms-dx"'));
    if (this.#isDXC && before.length === after.length && same(before.map(gist), after.map(gist)))
      return [];
    this.#parts = parts;
    this.hasModule = true;
    return same(before, after) ? [] : [{ at: 0, before, after }];
  }
}
