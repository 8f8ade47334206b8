// The boolean expressions of REQUIRES, UNSUPPORTED, XFAIL and %if: `asserts && !(zlib || target={{spirv.*}})`.

import { ScriptError } from './errors.ts';

/** What lit would know about this build of LLVM. */
export const engineFeatures: readonly string[] = [
  'asserts',
  'default_triple',
  'directx-registered-target',
  'dxstep',
  'host-byteorder-little-endian',
  'object-emission',
  'target=dxil-pc-shadermodel6.6-library',
];

const namePattern = /(?:[-+=.\w]|\{\{.{1,200}?\}\})+/g;
const tokenPattern = new RegExp(`&&|\\|\\||${namePattern.source}|\\S`, 'g');
const maxDepth = 100;

/**
 * The names in an expression that hold a `{{regex}}`, each with the regular expression that it stands for.
 * They come from the test, and could take forever, so the engine matches them and `holds` does not.
 */
export function featurePatterns(expression: string): [name: string, regex: string][] {
  const toRegex = (name: string): string =>
    name.replace(/\{\{(.+?)\}\}|[+.]/g, (text, inner?: string) =>
      inner ? `(${inner})` : `\\${text}`,
    );
  const names = expression.match(namePattern) ?? [];
  return names.filter((name) => name.includes('{{')).map((name) => [name, toRegex(name)]);
}

/** Throws a ScriptError if the expression is malformed. */
export function holds(expression: string, features: ReadonlySet<string>): boolean {
  const tokens = expression.match(tokenPattern) ?? [];
  let next = 0;
  const malformed = (): Error => new ScriptError(`malformed condition '${expression.trim()}'`);
  const accept = (token: string): boolean => tokens[next] === token && ++next > 0;

  const operand = (depth: number): boolean => {
    if (depth > maxDepth) throw malformed();
    if (accept('!')) return !operand(depth + 1);
    if (accept('(')) {
      const value = either(depth + 1);
      if (!accept(')')) throw malformed();
      return value;
    }
    const name = tokens[next++] ?? '';
    if (!/^([-+=.\w]|\{\{)/.test(name)) throw malformed();
    return name === 'true' || features.has(name);
  };
  const both = (depth: number): boolean => {
    let value = operand(depth);
    while (accept('&&')) value = operand(depth) && value;
    return value;
  };
  const either = (depth: number): boolean => {
    let value = both(depth);
    while (accept('||')) value = both(depth) || value;
    return value;
  };

  const value = either(0);
  if (next < tokens.length) throw malformed();
  return value;
}
