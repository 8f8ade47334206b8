// Runs every lesson and checks what it claims, and tests the format.

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkLesson, draftLesson, failedChecks, parseLesson } from '../../sdk/lesson/index.ts';
import { paneIds } from '../../web/state/panes.ts';
import { examples, examplesFolder, timeLimit } from './examples.ts';
import { engine } from './support.ts';

const folder = new URL('lessons/', examplesFolder);
const names = readdirSync(folder).filter((name) => name.endsWith('.lesson'));

const read = (name: string) => parseLesson(readFileSync(new URL(name, folder), 'utf8'), examples);

describe('the lessons', () => {
  test('are at least eight, and end with the journey', () => {
    expect(names.length).toBeGreaterThanOrEqual(8);
    expect(names.at(-1)).toContain('journey');
  });

  test.each(names)('%s is true', async (name) => {
    const lesson = read(name);
    expect(lesson.pages.at(-1)!.answer).not.toEqual([]);
    for (const { state } of lesson.pages) expect(paneIds).toContain(state.pane);
    expect(lesson.pages.length).toBeGreaterThan(1);
    for (const { paragraphs } of lesson.pages) expect(paragraphs).not.toEqual([]);
    expect(await checkLesson(engine, lesson, timeLimit)).toEqual([]);
  });

  test.each([
    ['30-cbuffers', /Weights\[3\]([^]*)Weights\[2\]/, 'Weights[2]$1Weights[1]', 'Weights.size'],
    ['60-load-status', 'SeaLevel;', 'Unknown;', 'does not compile'],
    ['60-load-status', 'mapped ? height : SeaLevel', 'SeaLevel', 'Terrain'],
  ])('%s is not solved by a change of %s', async (name, from, to, complaint) => {
    const task = read(`${name}.lesson`).pages.at(-1)!;
    const files = task.state.files.map((file) => ({
      ...file,
      content: String(file.content).replace(from, to),
    }));
    const run = await engine.compile({ files, args: task.state.args, timeLimit });
    expect(await failedChecks(task, run)).toEqual([expect.stringContaining(complaint)]);
  });

  test('include the one in the manual', async () => {
    const manual = readFileSync(new URL('../docs/page.md', examplesFolder), 'utf8');
    expect(await checkLesson(engine, parseLesson(manual.split('````')[1]!))).toEqual([]);
  });
});

describe('the format', () => {
  const start = '# Title\n## One\n@example first-fit.hlsl\n';

  test('carries the state on to later pages, but not the lights', () => {
    const text = `${start}@step a\n@extra run {"x": 1}\n@ir b\nTwo\nlines.\n\nMore.\n## Two\n@pane flags\n@args ["-D", "A=1 2"]`;
    const [one, two] = parseLesson(text, examples).pages;
    expect(one).toMatchObject({ paragraphs: ['Two lines.', 'More.'], light: { ir: ['b'] } });
    expect(one!.state.pane).toBeUndefined();
    expect(two!.light.ir).toEqual([]);
    expect(two!.state).toEqual({
      ...one!.state,
      pane: 'flags',
      args: ['-D', 'A=1 2'],
      extras: { run: { x: 1 } },
    });
  });

  test('reads the same with CRLF and a byte-order mark', () => {
    const text = '# Título\n## One\n@file a.hlsl\n```\n// é\n```\nText.\n';
    expect(parseLesson('\uFEFF' + text.replaceAll('\n', '\r\n'))).toEqual(parseLesson(text));
  });

  test('keeps a workspace in a draft', () => {
    const files = [
      { name: 'a.hlsl', content: '#include "b.h"\n/*\n```\n## no page\n*/\n' },
      { name: 'b.h', content: '@step no\n' },
    ];
    const extras = { run: { inputs: 'Buffers:\n## no page\n' } };
    const state = { files, args: ['-D', 'A=1 2'], step: 'sroa@main#2', pane: 'story', extras };
    const draft = draftLesson({ ...state, resource: 'Out', extras: { ...extras, lesson: {} } });
    expect(parseLesson(draft).pages.map((page) => [page.state, page.resource])).toEqual([
      [state, 'Out'],
    ]);
  });

  test.each([
    ['## One', 'The lesson needs a title'],
    ['# Title\nText', 'Line 2: Start a page'],
    ['# Title\n## One', 'The first page needs an @example or a @file'],
    [`${start}@stp a`, 'Line 4: There is no directive @stp'],
    [`${start}@example none.hlsl`, 'Line 4: There is no example none.hlsl'],
    [`${start}@file a.h\n\`\`\`\nx`, 'Line 4: The block has no closing'],
    [`${start}@check status = ok`, 'Line 4: '],
  ])('refuses %j', (text, message) => {
    expect(() => parseLesson(text, examples)).toThrow(message);
  });

  test('finds what is untrue', async () => {
    const text = `${start}@ir nonsense\n@resource Fog\n@check bindings.Snow.register = 9\n## Two\n@step none\n@answer Snow; => Snow ;\n@check status = "ok"\n## Three\n@step clang-codegen\n@answer Snow; => Snow\n@check bindings.length = 0\n## Four\n@continue\n@answer Snow; => Hail;\n## Five\n@args -O9`;
    expect(await checkLesson(engine, parseLesson(text, examples))).toEqual([
      'One: the IR lacks “nonsense”',
      'One: there is no resource Fog',
      'One: bindings.Snow.register is 0, not 9',
      'Two: there is no step none',
      'Two: the task is solved before it is begun',
      'Three: with the answer, the shader does not compile',
      'Four: the IR lacks “Snow;”',
      'Four: the task has no @check',
      expect.stringMatching(/^Five: .*-O9/),
    ]);
  });
});
