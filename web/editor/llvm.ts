// LLVM IR for Monaco: comments, words and a Monarch grammar.

import type { languages } from 'monaco-editor/editor';

export const llvmConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: ';' },
  wordPattern: /[@%!#]?[-\w$.]+/,
};

export const llvmGrammar: languages.IMonarchLanguage = {
  name: /[-\w$.]+|"[^"]*"/,
  tokenizer: {
    root: [
      [/;.*/, 'comment'],
      [/^(?:@name):/, 'meta'],
      [/[@](?:@name)/, 'function'],
      [/%(?:@name)/, 'variable'],
      [/[c!]?"[^"]*"?/, 'string'],
      [/[!#][-\w$.]*/, 'meta'],
      [/(?:i\d+|void|half|bfloat|float|double|ptr|label|metadata|token)\b|target(?=\()/, 'type'],
      [/(?:true|false|null|undef|poison|zeroinitializer)\b/, 'number'],
      [/f?0x[\dA-Za-z]+|-?\d+(?:\.\d*(?:e[-+]?\d+)?)?/, 'number'],
      // Every other bare word in IR is an opcode, a keyword or an attribute.
      [/[A-Za-z_][\w.]*/, 'keyword'],
    ],
  },
};
