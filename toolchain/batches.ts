// Compiles LLVM's smaller files several at a time, so that they share the work on headers and templates.

import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export interface Unit {
  file: string;
  /** Relative to the build tree. */
  object: string;
  /** It must not share a batch. */
  apart: boolean;
}

interface Source {
  text: string;
}

// More saves little, and takes more memory.
const batchBytes = 500_000;

const namesIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name = '']) => name);

// In LLVM's style, only what is declared outside classes and functions starts in the first column.
const declarations = [
  /^(?!using namespace|namespace)[a-z_][^;(){}=#]*?[\s*&>](\w+)\s*[(=;{[]/gim,
  /^(?:class|struct|union|enum(?: class)?) (\w+)\s*(?:final|:[^:]|\{)/gm,
  /^(?:\w*STATISTIC|DEBUG_COUNTER)\(\s*(\w+)/gm,
];
const commentOrString = /\/\/.*|\/\*[^]*?\*\/|'(?:\\.|[^\\'\n])'|"(?:\\.|[^\\"\n])*"/g;

/**
 * A file joins a batch only if it uses no name that the files before it declare for themselves. A clash would
 * often be an error, but an overload could also take another's place unnoticed.
 */
export function planBatches<File extends Source>(files: File[], mostFiles = Infinity): File[][] {
  const batches: { files: File[]; bytes: number; names: string[] }[] = [];
  for (const file of files) {
    const code = file.text.replace(commentOrString, ' ');
    const used = new Set(namesIn(code, /(?<!\.|->|\w)(\w+)/g));
    let batch = batches.find(
      ({ files: { length }, bytes, names }) =>
        length < mostFiles &&
        bytes + file.text.length <= batchBytes &&
        !names.some((name) => used.has(name)),
    );
    if (!batch) batches.push((batch = { files: [], bytes: 0, names: [] }));
    batch.files.push(file);
    batch.bytes += file.text.length;
    batch.names.push(...declarations.flatMap((pattern) => namesIn(code, pattern)));
  }
  return batches.map((batch) => batch.files);
}

/** A file's own macros end with it. */
export function joinSources(files: (Source & { file: string })[]): string {
  return files
    .flatMap(({ file, text }) => [
      `#include "${file}"\n`,
      ...[...new Set(namesIn(text, /^\s*#\s*define\s+(\w+)/gm))].map((name) => `#undef ${name}\n`),
    ])
    .join('');
}

/** CMake's statement for each object file, with its flags and the generated headers that it waits for. */
function readStatements(manifest: string): Map<string, string> {
  const found = manifest.matchAll(/^build (\S+\.cpp\.o): .*\n(?: {2}.*\n)*/gm);
  return new Map([...found].map(([statement, object = '']) => [object, statement]));
}

/** Has each library and program made of the objects that `standIns` gives for its own, and of no others. */
export function relink(manifest: string, standIns: Map<string, string>): string {
  return manifest.replace(/^build .*: (?:\w+_LINKER__|phony ).*/gm, (statement) =>
    statement.replace(/ (\S+\.cpp\.o)(?!\S)/g, (_, object: string) =>
      standIns.has(object) ? ` ${standIns.get(object)}` : '',
    ),
  );
}

/** Ninja goes by a file's time. */
async function writeIfChanged(path: string, text: string): Promise<void> {
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** Writes `manifest`, which is CMake's own with the batches. Returns each object to build, with what it holds. */
export async function writeBatches(
  build: string,
  manifest: string,
  units: Unit[],
): Promise<Map<string, Unit[]>> {
  const own = await readFile(join(build, 'build.ninja'), 'utf8');
  const statements = readStatements(own);
  const alike = new Map<string, (Unit & Source)[]>();
  for (const unit of units) {
    const statement = statements.get(unit.object);
    // A generated source does not exist yet.
    if (!statement?.includes(unit.file) || !existsSync(unit.file)) continue;
    const form = statement.replaceAll(unit.file, '<source>').replaceAll(unit.object, '<object>');
    const text = readFileSync(unit.file, 'utf8');
    alike.set(form, [...(alike.get(form) ?? []), { ...unit, text }]);
  }

  const objects = new Map(units.map((unit) => [unit.object, [unit]]));
  const added: string[] = [];
  for (const [form, files] of alike) {
    for (const planned of planBatches(files)) {
      // Those that stay apart are planned too, so that naming one more changes no other batch.
      const batch = planned.filter(({ apart }) => !apart);
      if (batch.length < 2) continue;
      const source = batch[0]!.object.replace(/\.cpp\.o$/, '.batch.cpp');
      await writeIfChanged(join(build, source), joinSources(batch));
      added.push(form.replaceAll('<source>', source).replaceAll('<object>', `${source}.o`));
      for (const { object } of batch) objects.delete(object);
      objects.set(`${source}.o`, batch);
    }
  }
  const standIns = new Map([...objects].map(([object, [first]]) => [first!.object, object]));
  await writeFile(join(build, manifest), [relink(own, standIns), ...added].join('\n'));
  return objects;
}
