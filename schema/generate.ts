// Writes the C++ side of this folder: `generate.ts DIR` makes DIR/api/Tables.h of tables.ts, and
// DIR/api/TablesCommand.h of the entry `tables` in commands.ts. native/support/Schema.h does the rest.
//
//   interface Load {                  struct Load {
//     irLine: number | null;            std::optional<Number> IRLine;
//     kind: 'row' | 'part';             LoadKind Kind;
//     names?: string[];                 std::optional<std::vector<std::string>> Names;
//     whole?: boolean;                  bool Whole;
//   }                                 };
//
// An optional boolean is left out when it is false; `?: true | false` can say all three.
// A field of bytes travels as a file, and so has no member.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import type TS from 'typescript';

// Importing it would first scan all of its text for exports.
const ts = createRequire(import.meta.url)('typescript') as typeof TS;

type Definition = TS.InterfaceDeclaration | TS.TypeAliasDeclaration;

const definitions = new Map<string, Definition>();

const primitives: Record<string, string> = {
  string: 'std::string',
  number: 'api::Number',
  boolean: 'bool',
  true: 'bool',
  'true | false': 'bool',
  null: 'std::nullptr_t',
  object: 'api::Empty',
};

const capitals = /^(llvm|hlsl|ir|dxc|dxil)$|^cb(?=uffer)|^./;

/** `irLine` is IRLine, and `in bounds` InBounds. */
function cppName(name: string): string {
  return name
    .split(/[^A-Za-z0-9]+|(?=[A-Z])/)
    .map((word) => word.replace(capitals, (start) => start.toUpperCase()))
    .join('');
}

function refuse(node: TS.Node): never {
  throw new Error(`${node.getSourceFile().fileName}: there is no C++ for ${node.getText()}`);
}

function textOf(node: TS.TypeNode): string | undefined {
  return ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal)
    ? node.literal.text
    : undefined;
}

function fieldsOf({ members }: { members: readonly TS.TypeElement[] }): Field[] {
  return members.map((member) =>
    ts.isPropertySignature(member) && member.type
      ? {
          key: (member.name as TS.Identifier).text,
          type: member.type,
          optional: member.questionToken !== undefined,
        }
      : refuse(member),
  );
}

interface Field {
  key: string;
  type: TS.TypeNode;
  optional: boolean;
}

class Header {
  readonly #file: string | undefined;
  readonly #includes = new Set(['support/Schema.h']);
  readonly #structs: string[] = [];
  readonly #body: string[] = [];
  readonly #begun = new Set<string>();
  readonly #done = new Set<string>();

  constructor(file?: string) {
    this.#file = file;
  }

  /** Defines a name here, before what needs it, or includes the header that does. */
  need(name: string, user?: TS.Node): string {
    const node = definitions.get(name) ?? refuse(user as TS.Node);
    const { fileName } = node.getSourceFile();
    if (fileName !== this.#file) this.#includes.add(`api/${cppName(fileName)}.h`);
    else if (!this.#begun.has(name)) {
      this.#begun.add(name);
      if (ts.isInterfaceDeclaration(node)) {
        const bases = node.heritageClauses?.[0]?.types ?? [];
        this.#struct(name, fieldsOf(node), bases);
      } else {
        const type = this.#type(node.type, name);
        if (type !== `api::${name}`) this.#body.push(`using ${name} = ${type};`);
      }
      this.#done.add(name);
    }
    return `api::${name}`;
  }

  command(name: string, parts: Field[]): void {
    const aliases = parts.map(({ key, type }) => {
      const part = cppName(key);
      return `  using ${part} = ${this.#type(type, cppName(name) + part)};`;
    });
    this.#body.push(
      `struct ${cppName(name)}Command {`,
      `  static constexpr llvm::StringLiteral Name = "${name}";`,
      ...aliases,
      '};',
    );
  }

  text(): string {
    return [
      '// Made by schema/generate.ts.',
      '#pragma once',
      ...[...this.#includes].sort().map((path) => `#include "${path}"`),
      'namespace dxstep::api {',
      ...this.#structs.map((name) => `struct ${name};`),
      ...this.#body,
      '} // namespace dxstep::api\n',
    ].join('\n');
  }

  /** A type that has no name of its own is called `name`. */
  #type(node: TS.TypeNode, name: string): string {
    const primitive = primitives[node.getText()];
    if (primitive) return primitive;
    if (ts.isParenthesizedTypeNode(node)) return this.#type(node.type, name);
    if (ts.isArrayTypeNode(node)) return `std::vector<${this.#type(node.elementType, name)}>`;
    if (ts.isTupleTypeNode(node)) {
      const [first = node] = node.elements.map((e) => (ts.isNamedTupleMember(e) ? e.type : e));
      return `std::array<${this.#type(first, name)}, ${node.elements.length}>`;
    }
    if (ts.isTypeLiteralNode(node)) return this.#struct(name, fieldsOf(node), []);
    if (ts.isIntersectionTypeNode(node)) {
      const fields = node.types.filter(ts.isTypeLiteralNode).flatMap(fieldsOf);
      return this.#struct(name, fields, node.types.filter(ts.isTypeReferenceNode));
    }
    if (ts.isUnionTypeNode(node)) return this.#union(node.types, name);
    if (!ts.isTypeReferenceNode(node)) refuse(node);

    const target = node.typeName.getText();
    const last = node.typeArguments?.at(-1);
    if (!last) return this.need(target, node);
    if (target === 'Record') return `std::map<std::string, ${this.#type(last, `${name}Value`)}>`;
    const whole = definitions.get(last.getText());
    if (target !== 'Partial' || !whole || !ts.isInterfaceDeclaration(whole)) refuse(node);
    const fields = fieldsOf(whole).map((field) => ({ ...field, optional: true }));
    return this.#struct(name, fields, []);
  }

  #union(choices: readonly TS.TypeNode[], name: string): string {
    const others = choices.filter((choice) => choice.getText() !== 'null');
    if (others.length < choices.length) return `std::optional<${this.#union(others, name)}>`;
    const words = choices.flatMap((choice) => textOf(choice) ?? []);
    if (words.length < choices.length) {
      const types = choices.map((choice) => this.#type(choice, name));
      return types.length > 1 ? `std::variant<${types.join(', ')}>` : types.join();
    }
    this.#body.push(
      `enum class ${name} : uint8_t { ${words.map(cppName).join(', ')} };`,
      `inline llvm::ArrayRef<const char *> namesOf(${name}) {`,
      `  static constexpr const char *Names[] = {${words.map((word) => `"${word}"`).join(', ')}};`,
      '  return Names;',
      '}',
    );
    return `api::${name}`;
  }

  #struct(name: string, fields: Field[], bases: readonly TS.Node[]): string {
    this.#structs.push(name);
    const parents = bases.map((base) => this.need(base.getText(), base));
    const members: string[] = [];
    const visits = parents.map((parent) => `${parent}::visit(Self, Visit);`);
    for (const { key, type, optional } of fields) {
      if (type.getText() === 'Uint8Array') continue;
      if (textOf(type) !== undefined) {
        visits.push(`Visit.constant("${key}", "${textOf(type)}");`);
        continue;
      }
      const member = cppName(key);
      members.push(this.#member(type, optional, name, member));
      visits.push(`Visit.${optional ? 'optional' : 'required'}("${key}", Self.${member});`);
    }
    this.#body.push(
      `struct ${name}${parents.length > 0 ? ` : ${parents.join(', ')}` : ''} {`,
      ...members.map((member) => `  ${member};`),
      '  static constexpr bool IsStruct = true;',
      '  static void visit(auto &Self, auto &Visit) {',
      ...visits.map((visit) => `    ${visit}`),
      '  }',
      '};',
    );
    return `api::${name}`;
  }

  #member(node: TS.TypeNode, optional: boolean, owner: string, member: string): string {
    // A tree holds itself, or a list of what extends it: neither is complete here.
    const inner = (ts.isArrayTypeNode(node) ? node.elementType : node).getText();
    const isBelow = (name: string): boolean => {
      const { heritageClauses } = (definitions.get(name) ?? {}) as Partial<TS.InterfaceDeclaration>;
      return name === owner || !!heritageClauses?.[0]?.types.some((t) => isBelow(t.getText()));
    };
    if (isBelow(inner) || (this.#begun.has(inner) && !this.#done.has(inner))) {
      const list = `std::vector<api::${inner}>`;
      if (!ts.isArrayTypeNode(node)) return `std::shared_ptr<api::${inner}> ${member}`;
      return `${optional ? `std::optional<${list}>` : list} ${member}`;
    }
    const type = this.#type(node, owner + member);
    const isFlag = ['boolean', 'true'].includes(node.getText());
    return `${optional && !isFlag ? `std::optional<${type}>` : type} ${member} = {}`;
  }
}

const here = new URL('.', import.meta.url);
const headers = new Map<string, Header>();
for (const file of readdirSync(here).filter((name) => /(?<!^generate)\.ts$/.test(name))) {
  const text = readFileSync(new URL(file, here), 'utf8');
  const source = ts.createSourceFile(basename(file, '.ts'), text, ts.ScriptTarget.Latest, true);
  for (const node of source.statements) {
    if (!ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node)) continue;
    const name = node.name.text;
    if (definitions.has(name)) throw new Error(`${file}: another file declares ${name} too`);
    definitions.set(name, node);
  }
}

for (const [name, node] of definitions) {
  const { fileName } = node.getSourceFile();
  if (fileName === 'commands') continue;
  const header = headers.get(cppName(fileName)) ?? new Header(fileName);
  headers.set(cppName(fileName), header);
  header.need(name);
}
for (const { key, type } of fieldsOf(definitions.get('Commands') as TS.InterfaceDeclaration)) {
  const header = new Header();
  header.command(key, ts.isTypeLiteralNode(type) ? fieldsOf(type) : refuse(type));
  headers.set(`${cppName(key)}Command`, header);
}

// A header that is written again would rebuild all that includes it.
const folder = join(process.argv[2] ?? '.', 'api');
mkdirSync(folder, { recursive: true });
for (const file of readdirSync(folder)) {
  if (!headers.has(basename(file, '.h'))) rmSync(join(folder, file));
}
for (const [name, header] of headers) {
  const [path, text] = [join(folder, `${name}.h`), header.text()];
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
