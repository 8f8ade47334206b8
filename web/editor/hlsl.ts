// HLSL for Monaco: comments, brackets and a Monarch grammar.

import type { languages } from 'monaco-editor/editor';

export const hlslConfiguration: languages.LanguageConfiguration = {
  comments: { lineComment: '//', blockComment: ['/*', '*/'] },
  colorizedBracketPairs: [],
  brackets: [
    ['{', '}'],
    ['[', ']'],
    ['(', ')'],
  ],
};

export const keywords =
  `break case cbuffer centroid class column_major const continue default discard do else
  enum export extern false for globallycoherent groupshared if in inline inout linear namespace
  nointerpolation noperspective operator out packoffset precise register return row_major sample sizeof
  snorm static struct switch tbuffer template this true typedef typename uniform unorm unsigned using
  volatile while`.split(/\s+/);

export const hlslGrammar: languages.IMonarchLanguage = {
  keywords,
  scalar: /bool|dword|double|half|(?:float|u?int)(?:(?:16|32|64)_t)?|min1[026](?:float|u?int)/,
  buffer: /(?:ByteAddress|Structured|Constant)?Buffer|Texture(?:[123]D|Cube)(?:MS)?(?:Array)?/,
  tokenizer: {
    root: [
      [/^(\s*#\s*include\s*)(<[^>]*>)/, ['meta', 'string']],
      [/^\s*#\s*\w+/, 'meta'],
      [/^(\s*\[+)(\s*[A-Za-z_][\w:]*)/, ['', 'meta']],
      [/\/\/.*/, 'comment'],
      [/\/\*/, 'comment', '@comment'],
      [/"(?:[^"\\]|\\.)*"?/, 'string'],
      [/(?:(?:@scalar)(?:[1-4](?:x[1-4])?)?|void|vector|matrix)\b/, 'type'],
      [/(?:RW|RasterizerOrdered|Append|Consume|Feedback)?(?:@buffer)\b/, 'type'],
      [/Sampler(?:Comparison)?State\b/, 'type'],
      [/SV_\w+/, 'meta'],
      [/[A-Za-z_]\w*(?=\s*\()/, { cases: { '@keywords': 'keyword', '@default': 'function' } }],
      [/[A-Za-z_]\w*/, { cases: { '@keywords': 'keyword', '@default': '' } }],
      [/(?:0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFhHlLuU]*/, 'number'],
    ],
    comment: [
      [/\*\//, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
  },
};
