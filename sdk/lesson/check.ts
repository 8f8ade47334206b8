// Holds a lesson's pages against real runs.

import type { SourceFile } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { followResources } from '../follow/story.ts';
import { linkRequest, type LinkState } from '../link/state.ts';
import type { Lesson, LessonPage } from './parse.ts';

/** The lines, from 1, that contain one of the texts. */
export function linesWith(content: SourceFile['content'], texts: string[]): number[] {
  if (typeof content !== 'string') return [];
  return content
    .split('\n')
    .flatMap((line, index) => (texts.some((text) => line.includes(text)) ? [index + 1] : []));
}

/** The page's first file with its task done. */
export function solvedFile({ state, answer }: LessonPage): SourceFile {
  const { name, content } = state.files[0] ?? { name: '', content: '' };
  if (typeof content !== 'string') return { name, content };
  return {
    name,
    content: answer.reduce((text, { from, to }) => text.replace(from, () => to), content),
  };
}

function lookUp(root: unknown, path: string): unknown {
  return path.split('.').reduce((value: unknown, key) => {
    if (typeof value !== 'object' || value === null) return undefined;
    if (Object.hasOwn(value, key)) return (value as Record<string, unknown>)[key];
    return Array.isArray(value)
      ? value.find((item: { name?: unknown } | null) => item?.name === key)
      : undefined;
  }, root);
}

function stepOf(page: LessonPage, run: Run): number {
  return run.indexOf(page.state.step ?? '') ?? run.trace.steps.length - 1;
}

/** A line for each of the page's checks that the run does not meet. */
export async function failedChecks(
  page: LessonPage,
  run: Run,
  signal?: AbortSignal,
): Promise<string[]> {
  const facts = { ...run.trace, ...(await run.tables(stepOf(page, run), signal)) };
  return page.checks.flatMap(({ path, value }) => {
    const [found, wanted] = [JSON.stringify(lookUp(facts, path)), JSON.stringify(value)];
    return found === wanted ? [] : [`${path} is ${found}, not ${wanted}`];
  });
}

async function missingParts(page: LessonPage, run: Run): Promise<string[]> {
  const { state, light, resource } = page;
  if (state.step !== undefined && run.indexOf(state.step) === undefined)
    return [`there is no step ${state.step}`];
  const step = stepOf(page, run);
  const absent = (where: string, contents: SourceFile['content'][], texts: string[]): string[] =>
    texts
      .filter((text) => contents.every((content) => linesWith(content, [text]).length === 0))
      .map((text) => `${where} lacks “${text}”`);
  const sources = state.files.map((file) => file.content);
  const followed =
    resource === undefined || (await followResources(run)).some(({ name }) => name === resource);
  return [
    ...absent('the source', sources, light.source),
    ...absent(
      'the first file',
      sources.slice(0, 1),
      page.answer.map(({ from }) => from),
    ),
    ...absent('the IR', [run.ir(step)], light.ir),
    ...absent('the IR before the step', [run.ir(Math.max(step - 1, -1))], light.before),
    ...(followed ? [] : [`there is no resource ${resource}`]),
  ];
}

/** Runs every page, and returns a line for each thing that the lesson gets wrong. The limit is for each run. */
export async function checkLesson(
  engine: Engine,
  lesson: Lesson,
  timeLimit?: number,
): Promise<string[]> {
  const compile = (state: LinkState): Promise<Run> =>
    engine.compile({ ...linkRequest(state), timeLimit });
  const problems: string[] = [];
  let run: Run | undefined;
  for (const page of lesson.pages) {
    const { files, args } = page.state;
    if (run?.request.files !== files || run.request.args !== args) run = await compile(page.state);
    const found = await missingParts(page, run);
    const failed = await failedChecks(page, run);
    if (page.answer.length === 0) found.push(...failed);
    else {
      if (failed.length === 0) found.push('the task is solved before it is begun');
      const solved = await compile({ files: files.with(0, solvedFile(page)), args });
      found.push(...(await failedChecks(page, solved)));
    }
    problems.push(...found.map((problem) => `${page.title}: ${problem}`));
  }
  return problems;
}
