// LLVM IR's comments, words and tokens.

import type { languages } from 'monaco-editor/editor';
import type { Token } from './look.ts';

export const llvmConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: ';' },
  wordPattern: /[@%!#]?[-\w$.]+/,
};

const rules: [RegExp, Token][] = [
  [/;.*/, 'comment'],
  [/^(?:[-\w$.]+|"[^"]*"):/, 'meta'],
  [/[@](?:[-\w$.]+|"[^"]*")/, 'function'],
  [/%(?:[-\w$.]+|"[^"]*")/, 'variable'],
  [/[c!]?"[^"]*"?/, 'string'],
  [/[!#][-\w$.]*/, 'meta'],
  [/(?:i\d+|void|bfloat|ptr|label|metadata|token)\b|target(?=\()/, 'type'],
  // The plain form spells types as HLSL does.
  [/(?:half|float|double|u?int|bool)[\dx]*\b|(?=[A-Z])\w*(?:Buffer|Texture\w+|State)\b/, 'type'],
  [/(?:true|false|null|undef|poison|zeroinitializer)\b/, 'number'],
  [/f?0x[\dA-Za-z]+|-?\d+(?:\.\d*(?:e[-+]?\d+)?)?/, 'number'],
  // Every other bare word in IR is an opcode, a keyword or an attribute.
  [/[A-Za-z_][\w.]*/, 'keyword'],
];

export const llvmGrammar: languages.IMonarchLanguage = { tokenizer: { root: rules } };

const anyRule = new RegExp(rules.map(([{ source }]) => `(${source})`).join('|') + '|[^]', 'g');

/** The pieces of a line as Monaco would colour them, for use without it. */
export function llvmTokens(line: string): { text: string; token: Token }[] {
  const pieces: { text: string; token: Token }[] = [];
  for (const [text, ...groups] of line.matchAll(anyRule)) {
    const token = rules[groups.findIndex(Boolean)]?.[1] ?? '';
    const last = pieces.at(-1);
    if (last && (last.token === token || text === ' ')) last.text += text;
    else pieces.push({ text, token });
  }
  return pieces;
}
