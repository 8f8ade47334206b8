// Holds a lesson's pages against real runs.

import { CommandError } from '../../wasm-bindings/runner.ts';
import { milestonesOf } from '../core/milestones.ts';
import type { SourceFile } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { debug, findMiscompile, runSettingsFromJson, Timeline } from '../execute/index.ts';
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

/** The files and options of the page with its task done. */
export async function solveTask(
  engine: Engine,
  page: LessonPage,
  timeLimit?: number,
): Promise<LinkState> {
  const { files, args } = page.state;
  const edit = (text: string): string =>
    page.answer.reduce((edited, { from, to }) => edited.replace(from, () => to), text);
  if (!page.continues) {
    const solve = ({ name, content }: SourceFile, index: number): SourceFile => ({
      name,
      content: index === 0 && typeof content === 'string' ? edit(content) : content,
    });
    return { files: files.map(solve), args };
  }
  const run = await engine.compile({ ...linkRequest(page.state), timeLimit }, { lines: false });
  const step = stepOf(page, run);
  const file = { name: 'answer.ll', content: edit(run.ir(step)) };
  return {
    files: [...files, file],
    args: [...args, `--continue=${file.name}`, `--after=${run.trace.steps[step]?.id}`],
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

/** A line for each of the page's checks that the run does not meet. Only a run that compiles solves a task. */
export async function failedChecks(
  page: LessonPage,
  run: Run,
  signal?: AbortSignal,
): Promise<string[]> {
  if (page.answer.length > 0 && run.trace.status !== 'ok') return ['the shader does not compile'];
  const searches = page.checks.some(({ path }) => path.startsWith('miscompile.'));
  const lane = { ...runSettingsFromJson(page.state.extras?.run), signal };
  const timeline = page.checks.some(({ path }) => path.startsWith('variables.'))
    ? new Timeline((await debug(run, stepOf(page, run), lane)).trace)
    : undefined;
  const facts = {
    ...run.trace,
    ...(await run.tables(stepOf(page, run), signal)),
    miscompile: searches ? await findMiscompile(run, { signal }) : undefined,
    variables: timeline?.variables(timeline.end),
  };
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
  const { first = step } = milestonesOf(run.trace.steps).find(({ id }) => id === state.step) ?? {};
  const absent = (where: string, contents: SourceFile['content'][], texts: string[]): string[] =>
    texts
      .filter((text) => contents.every((content) => linesWith(content, [text]).length === 0))
      .map((text) => `${where} lacks “${text}”`);
  const sources = state.files.map((file) => file.content);
  const answers = page.answer.map(({ from }) => from);
  const followed =
    resource === undefined || (await followResources(run)).some(({ name }) => name === resource);
  return [
    ...absent('the source', sources, light.source),
    ...(page.continues
      ? absent('the IR', [run.ir(step)], answers)
      : absent('the first file', sources.slice(0, 1), answers)),
    ...absent('the IR', [run.ir(step)], light.ir),
    ...absent('the IR before the step', [run.ir(Math.max(first - 1, -1))], light.before),
    ...(followed ? [] : [`there is no resource ${resource}`]),
  ];
}

/** Runs every page, and returns a line for each thing that the lesson gets wrong. The limit is for each run. */
export async function checkLesson(
  engine: Engine,
  lesson: Lesson,
  timeLimit?: number,
  signal?: AbortSignal,
): Promise<string[]> {
  const compile = (state: LinkState): Promise<Run> =>
    engine.compile({ ...linkRequest(state), timeLimit }, { signal });
  let run: Run | undefined;
  const problemsOf = async (page: LessonPage): Promise<string[]> => {
    const { files, args } = page.state;
    if (run?.request.files !== files || run.request.args !== args) run = await compile(page.state);
    const found = await missingParts(page, run);
    const failed = await failedChecks(page, run, signal);
    if (page.answer.length === 0) return [...found, ...failed];
    if (page.checks.length === 0) return [...found, 'the task has no @check'];
    if (failed.length === 0) found.push('the task is solved before it is begun');
    const solved = await compile(await solveTask(engine, page, timeLimit));
    const left = await failedChecks(page, solved, signal);
    return [...found, ...left.map((problem) => `with the answer, ${problem}`)];
  };
  const problems: string[] = [];
  for (const page of lesson.pages) {
    const found = await problemsOf(page).catch((error: unknown) => {
      if (error instanceof CommandError) return [error.message];
      throw error;
    });
    problems.push(...found.map((problem) => `${page.title}: ${problem}`));
  }
  return problems;
}
