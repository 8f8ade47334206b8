// Directives, conditions and shell syntax, which need no engine.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { quoteArguments } from '../../sdk/core/shell.ts';
import { LimitExceeded } from '../../sdk/lit/errors.ts';
import {
  holds,
  parseCommandLine,
  parseScript,
  pathSubstitution,
  ScriptError,
  splitFile,
  Unsupported,
} from '../../sdk/lit/index.ts';
import { expandDirectives } from '../../sdk/lit/substitute.ts';

const features = new Set(['a', 'b']);
const commands = (text: string) =>
  expandDirectives(parseScript(text).directives, features).map((line) => line.text);

describe('directives', () => {
  test('continued lines are joined, across CRLF and other text', () => {
    const { directives, xfail } = parseScript(
      '; RUN: a \\\r\nx\r\n; RUN: b\r\n; XFAIL: p, q && \\\n; XFAIL: r',
    );
    expect(directives).toEqual([{ keyword: 'RUN', text: 'a  b', line: 1, endLine: 3 }]);
    expect(xfail).toEqual(['p', 'q &&  r']);
  });

  test('END. stops the search, and %(line) counts', () => {
    expect(commands('\nRUN: echo %(line) %(line+2)\nEND.\nRUN: false')).toEqual(['echo 2 4']);
  });

  test('a backslash on the last RUN line is an error', () => {
    expect(() => parseScript('RUN: a \\')).toThrow(/line 1/);
  });

  test('DEFINE, REDEFINE and %if', () => {
    const text = `DEFINE: %{n} = 1
      DEFINE: %{say} = echo %{n}
      RUN: %{say}
      REDEFINE: %{n} = 2
      RUN: %{say} %if a %{x %if c %{y%} %else %{z%}%} %else %{w%}`;
    expect(commands(text)).toEqual(['echo 1', 'echo 2 x z']);
    expect(() => commands('REDEFINE: %{n} = 1')).toThrow(/not defined/);
  });

  test('definitions that double each other reach a limit', () => {
    const lines = Array.from({ length: 60 }, (_, n) => `DEFINE: %{d${n + 1}} = %{d${n}}%{d${n}}`);
    expect(() => commands(`${lines.join('\n')}\nRUN: %{d60}`)).toThrow(LimitExceeded);
  });

  test.for([
    ['a && !c', true],
    ['c || a && b', true],
    ['!(a || c)', false],
    ['c && a || true', true],
  ] as const)('the condition %s', ([text, value]) => expect(holds(text, features)).toBe(value));

  test.for(['', 'a b', '(a', 'a &', '('.repeat(50_000)])('malformed condition %#', (text) => {
    expect(() => holds(text, features)).toThrow(ScriptError);
  });
});

describe('the shell', () => {
  test('quotes, pipes, redirections and lists', () => {
    expect(parseCommandLine(`a -p='x<y>' "q\\"\\n"<in 2>&1|b&&c >>out`)).toEqual([
      {
        after: ';',
        commands: [
          {
            words: ['a', '-p=x<y>', 'q"\\n'],
            redirections: [
              { operator: '<', target: 'in' },
              { operator: '2>&', target: '1' },
            ],
          },
          { words: ['b'], redirections: [] },
        ],
      },
      {
        after: '&&',
        commands: [{ words: ['c'], redirections: [{ operator: '>>', target: 'out' }] }],
      },
    ]);
  });

  test.for(['a |', '| a', 'a > ', 'a "b', 'a && && b'])('%s is an error', (text) => {
    expect(() => parseCommandLine(text)).toThrow(ScriptError);
  });

  test('a path is substituted once', () => {
    expect(pathSubstitution('d/%t $&.ll')('%s:%S:%%s')).toBe('d/%t $&.ll:d:%s');
  });

  test('split-file', () => {
    expect(splitFile('top\n//--- a\r\n1\r\n#--- b/c\n2')).toEqual([
      { name: 'a', content: '1\r\n', line: 3 },
      { name: 'b/c', content: '2', line: 5 },
    ]);
    expect(() => splitFile(';--- a\n;--- a\n')).toThrow(/two parts/);
  });
});

describe('fuzzing', () => {
  const seeded = { seed: 23, numRuns: 2000 };

  test('quoted words are read back as they were', () => {
    const words = fc.array(fc.string({ unit: 'binary' }), { minLength: 1 });
    const readBack = (list: string[]) => {
      const [pipeline] = parseCommandLine(quoteArguments(list));
      expect(pipeline?.commands).toEqual([{ words: list, redirections: [] }]);
    };
    fc.assert(
      fc.property(fc.oneof(words, fc.array(fc.string(), { minLength: 1 })), readBack),
      seeded,
    );
  });

  test('any script parses to commands, or is refused with a message', () => {
    const pieces = [
      ...[
        '\nRUN: ',
        '\nRUN: a ',
        '\nDEFINE: %{x} =',
        '\nREDEFINE: ',
        '\nXFAIL: ',
        '\nEND.',
        '\r',
        '\\',
      ],
      ...`%if %else %{ %} %{x} %% %s %(line-1) | || & && ; < > 2>&1 ' " ( ) ! {{ }} = a`.split(' '),
      ' ',
    ];
    const script = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string()),
      { size: 'medium' },
    );
    const survives = (parts: string[]) => {
      try {
        const text = `RUN: a ${parts.join('')}`;
        for (const condition of parseScript(text).xfail) holds(condition, features);
        for (const { commands: list } of commands(text).flatMap(parseCommandLine)) {
          for (const { words } of list) expect(words).not.toHaveLength(0);
        }
      } catch (error) {
        if (!(error instanceof ScriptError || error instanceof Unsupported)) throw error;
        expect(error.message).not.toBe('');
      }
    };
    fc.assert(fc.property(script, survives), seeded);
  });
});
