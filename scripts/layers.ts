// Checks that each folder uses only those before it, and that no files use each other in a circle.

import { posix } from 'node:path';
import ts from 'typescript';

/** Within each parent, a folder may use those before it, and those on its own line. */
const order: Record<string, string[]> = {
  '.': ['toolchain', 'schema', 'native', 'wasm-bindings', 'sdk', 'cli web', 'scripts', 'tests'],
  native: [
    'support',
    'dxil',
    'input',
    'frontend',
    'upgrade',
    'pipeline',
    'extensions',
    'inspect',
    'validate',
    'execute',
    'reduce',
    'driver',
  ],
  sdk: [
    'core',
    'tables link log follow validate compare lit execute lesson reduce report result',
    'engine',
    'local',
  ],
  web: ['state', 'session', 'components', 'editor', 'lesson', 'source', 'steps', 'panes', 'shell'],
};

/** All that the page and the command line may import of the folders before them. */
const entries: Record<string, string> = { web: 'sdk/browser.ts', cli: 'sdk/node.ts' };

type Graph = Map<string, Set<string>>;

function usesOf(file: string, text: string): string[] {
  if (/\.(cpp|h|def)$/.test(file)) {
    return [...text.matchAll(/^#include "(.+)"/gm)].map(([, name]) => `native/${name}`);
  }
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(file), fileName));
}

/** The folder that holds both paths, and its two members that they lie in. */
function fork(from: string, to: string): { parent: string; user: string; used: string } {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((part, i) => part !== b[i]);
  return { parent: a.slice(0, depth).join('/') || '.', user: a[depth]!, used: b[depth]! };
}

function faultOfUse(from: string, to: string): string | undefined {
  const { parent, user, used } = fork(from, to);
  const entry = parent === '.' ? entries[user] : undefined;
  if (entry) return to === entry ? undefined : `${user}/ may use only ${entry}`;
  if (parent === 'native' && used === 'extensions' && user !== 'driver') {
    return 'only driver/ may use the extensions';
  }
  const lines = order[parent];
  // A file beside the folders, such as an entry, puts them together.
  if (!lines || user.includes('.')) return undefined;
  const rank = (name: string): number => lines.findIndex((line) => line.split(' ').includes(name));
  if (rank(user) < 0) return `${user}/ has no place in scripts/layers.ts`;
  return rank(used) < 0 || rank(used) > rank(user) ? `${used} comes after ${user}/` : undefined;
}

function circles(graph: Graph): string[] {
  const found: string[] = [];
  const done = new Set<string>();
  const visit = (node: string, path: string[]): void => {
    if (path.includes(node)) found.push([...path.slice(path.indexOf(node)), node].join(' → '));
    else if (!done.has(node)) {
      for (const next of graph.get(node) ?? []) visit(next, [...path, node]);
      done.add(node);
    }
  };
  for (const node of graph.keys()) visit(node, []);
  return found.map((circle) => `A circle: ${circle}`);
}

/** `sources` has the text of each file, by its path from the checkout's root. */
export function layerFaults(sources: Map<string, string>): string[] {
  const faults: string[] = [];
  const graph: Graph = new Map();
  const link = (from: string, to: string): unknown =>
    graph.set(from, (graph.get(from) ?? new Set<string>()).add(to));
  for (const [from, text] of sources) {
    for (const to of usesOf(from, text).filter((used) => used !== from && sources.has(used))) {
      const fault = faultOfUse(from, to);
      if (fault) faults.push(`${from} uses ${to}, but ${fault}.`);
      link(from, to);
      const { parent, user, used } = fork(from, to);
      if (!fault && !(user + used).includes('.')) link(`${parent}/${user}/`, `${parent}/${used}/`);
    }
  }
  return [...faults, ...circles(graph)];
}
