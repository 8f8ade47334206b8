// What version 0.1.0 released is still there. Its links and state files are in link.test.ts.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { helpText } from '../../cli/help.ts';
import * as api from '../../sdk/node.ts';
import { examples } from './examples.ts';
import { engine, root } from './support.ts';

const fixture = (name: string) =>
  readFileSync(join(root, 'tests/api/fixtures/0.1.0', name), 'utf8');

const lacking = (released: string[], now: string[]) =>
  released.filter((name) => !now.includes(name));

const entry = join(root, 'sdk/browser.ts');
const program = ts.createProgram([entry], {
  lib: ['lib.es5.d.ts'],
  types: [],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
});
const checker = program.getTypeChecker();
const exported = checker.getExportsOfModule(
  checker.getSymbolAtLocation(program.getSourceFile(entry)!)!,
);

const typeOf = (symbol: ts.Symbol) => checker.getDeclaredTypeOfSymbol(symbol);

/** An export, and each member of one that is a type, such as `Run.ir`. */
const withMembers = (symbol: ts.Symbol) => [
  symbol.name,
  ...typeOf(symbol)
    .getProperties()
    .map(({ name }) => `${symbol.name}.${name}`),
];

/** Such as `.steps[].id: string`. The engine's replies are typed from the same declarations. */
function fieldsOf(type: ts.Type, path = '', outer: ts.Type[] = []): string[] {
  if (outer.includes(type)) return [];
  const inner = (part: ts.Type, step = '') => fieldsOf(part, path + step, [...outer, type]);
  if (type.isUnion()) return type.types.flatMap((part) => inner(part));
  if (checker.isArrayLikeType(type)) return inner(type.getNumberIndexType()!, '[]');
  if (!(type.flags & ts.TypeFlags.StructuredType)) {
    return [`${path}: ${checker.typeToString(checker.getBaseTypeOfLiteralType(type))}`];
  }
  return type
    .getProperties()
    .flatMap((field) => inner(checker.getTypeOfSymbol(field), `.${field.name}`));
}

test('every export, with its members', () => {
  const released = Object.entries<string>(JSON.parse(fixture('exports.json'))).flatMap(
    ([name, members]) => [
      name,
      ...(members.match(/\S+/g) ?? []).map((member) => `${name}.${member}`),
    ],
  );
  expect(lacking(released, exported.flatMap(withMembers))).toEqual([]);
  expect(lacking(JSON.parse(fixture('values.json')), Object.keys(api))).toEqual([]);
});

test('every subcommand and option of the command line', () => {
  const named = (help: string) => help.match(/(?<=^ {2})[a-z]+|(?<= )--?[A-Za-z][\w-]*/gm)!;
  expect(lacking(named(fixture('help.txt')), named(helpText()))).toEqual([]);
});

test('every field of the Trace, with its type', () => {
  const released = fixture('trace-fields.txt').trim().split(/\r?\n/);
  expect(
    lacking(released, fieldsOf(typeOf(exported.find(({ name }) => name === 'Trace')!))),
  ).toEqual([]);
});

test('a lesson opens, and its claims hold', async () => {
  const lesson = api.parseLesson(fixture('unused.lesson'), examples);
  expect(lesson.pages).toHaveLength(4);
  expect(await api.checkLesson(engine, lesson, 600)).toEqual([]);
});
