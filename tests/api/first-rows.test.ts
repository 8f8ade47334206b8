import { expect, test } from 'vitest';
import { diffRows, openingRow, rowsFrom } from '../../web/editor/first-rows.ts';
import { llvmTokens } from '../../web/editor/llvm.ts';

const text = Array.from({ length: 20 }, (_, line) => `old${line + 1}\n`).join('');
const edits = [
  { at: 8, remove: 2, insert: ['new'] },
  { at: 13, remove: 0, insert: ['more'] },
];

const firstRows = (text, edits, paired, room) => {
  const all = diffRows(text, edits, paired);
  return rowsFrom(all, openingRow(all, room.rows), room);
};
const room = (rows, columns = 80) => ({ rows, columns });
const side = (line) => (line ? `${line.number}:${line.text}` : '-');
const spell = (rows) => rows.map((row) => row.hidden ?? `${side(row.before)} ${side(row.after)}`);

test('the rows of a diff fold long stretches, and keep short ones', () => {
  expect(spell(firstRows(text, edits, false, room(100)))).toEqual([
    6,
    '7:old7 7:old7',
    '8:old8 8:old8',
    '9:old9 -',
    '10:old10 -',
    '- 9:new',
    '11:old11 10:old11',
    '12:old12 11:old12',
    '13:old13 12:old13',
    '- 13:more',
    '14:old14 14:old14',
    '15:old15 15:old15',
    5,
  ]);
});

test('side by side, a removed line shares its row with an added one', () => {
  expect(spell(firstRows(text, edits, true, room(5))).slice(3)).toEqual([
    '9:old9 9:new',
    '10:old10 -',
  ]);
});

test('a step that changes nothing shows the top of the text', () => {
  expect(spell(firstRows(text, [], false, room(2)))).toEqual(['1:old1 1:old1', '2:old2 2:old2']);
});

test('a line that wraps takes several rows', () => {
  expect(firstRows(text, [], false, room(4, 3))).toHaveLength(2);
});

test('a line of IR is cut into tokens, and loses nothing', () => {
  const line = '  %"a; b" = call i32 @f(ptr null), !x !7 ; é';
  const pieces = llvmTokens(line);
  expect(pieces.map((piece) => piece.text).join('')).toBe(line);
  expect(
    pieces.filter(({ token }) => token).map(({ text, token }) => [text.trim(), token]),
  ).toEqual([
    ['%"a; b"', 'variable'],
    ['call', 'keyword'],
    ['i32', 'type'],
    ['@f', 'function'],
    ['ptr', 'type'],
    ['null', 'number'],
    ['!x !7', 'meta'],
    ['; é', 'comment'],
  ]);
});
