// The open lesson, and how its pages drive the rest. Its whole text is in the workspace, so links carry it.

import { batch, computed, effect } from '@preact/signals';
import {
  isMilestoneId,
  linesWith,
  parseLesson,
  type Lesson,
  type LessonPage,
} from '../../sdk/browser.ts';
import { resizes } from '../editor/highlights.ts';
import { examples, exampleWorkspace } from '../session/examples.ts';
import { presenting } from '../session/modes.ts';
import { isRecord } from '../session/storage.ts';
import {
  args,
  byMilestone,
  extras,
  files,
  highlight,
  messageOf,
  milestone,
  opened,
  openWorkspace,
  paneId,
  plain,
  run,
  selectedResource,
  step,
  stepBefore,
  stepId,
  stepIndex,
  workspace,
  type Workspace,
} from '../state/index.ts';

/** `extras.lesson`. */
export interface Bookmark {
  text: string;
  page: number;
  editing?: boolean;
}

const sources = examples.map((example) => ({
  ...example,
  content: String(exampleWorkspace(example).files[0]?.content),
}));

export function readLesson(text: string): Lesson {
  return parseLesson(text, sources);
}

export const bookmark = computed<Bookmark | undefined>(() => {
  const { lesson } = extras.value;
  if (!isRecord(lesson) || typeof lesson.text !== 'string') return undefined;
  return { text: lesson.text, page: Number(lesson.page) || 0, editing: lesson.editing === true };
});

const text = computed(() => bookmark.value?.text);

export const parsed = computed<{ lesson?: Lesson; error?: string }>(() => {
  try {
    return text.value === undefined ? {} : { lesson: readLesson(text.value) };
  } catch (error) {
    return { error: messageOf(error) };
  }
});

export const page = computed(() => {
  const { page: index = 0, editing } = bookmark.value ?? {};
  return editing ? undefined : parsed.value.lesson?.pages[index];
});

export function pageWorkspace(lessonText: string, index: number): Workspace {
  const { state = { files: [], args: [] }, resource } = readLesson(lessonText).pages[index] ?? {};
  const lesson = { text: lessonText, page: index };
  return { plain: true, ...state, resource, extras: { ...state.extras, lesson } };
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function isOpen(state: Workspace): boolean {
  return same([state.files, state.args], [files.peek(), args.peek()]);
}

/** What the reader has, with only those changes that the lesson makes between two pages. */
function merge(mine: unknown, from: unknown, to: unknown): unknown {
  if (same(from, to)) return mine;
  if (!isRecord(mine)) return to;
  const [old, next] = [isRecord(from) ? from : {}, isRecord(to) ? to : {}];
  const keys = Object.keys({ ...mine, ...next });
  return Object.fromEntries(keys.map((key) => [key, merge(mine[key], old[key], next[key])]));
}

/** Each page as the reader left it. */
const left = new Map<LessonPage, Workspace>();

function show(target: Workspace, from?: LessonPage): void {
  if (!isOpen(target)) return openWorkspace(target);
  const { lesson, ...given } = target.extras ?? {};
  batch(() => {
    stepId.value = target.step;
    byMilestone.value = isMilestoneId(target.step);
    paneId.value = target.pane;
    plain.value = target.plain ?? false;
    selectedResource.value = target.resource;
    extras.value = { ...(merge(extras.value, from?.state.extras, given) as object), lesson };
  });
}

export function startLesson(lessonText: string, index = 0): void {
  left.clear();
  show(pageWorkspace(lessonText, index));
}

/**
 * A page with the shader that is already open does not compile it again, and keeps the inputs of its panes.
 * The reader's choice of form holds until the lesson asks for another.
 */
export function turnTo(lessonText: string, index: number): void {
  const [from, to] = [page.value, parsed.value.lesson?.pages[index]];
  const [fresh, earlier] = [pageWorkspace(lessonText, index), to && left.get(to)];
  if (from?.state.plain === to?.state.plain) fresh.plain = plain.value;
  if (from) left.set(from, workspace.value);
  const target = earlier ? { ...fresh, files: earlier.files, args: earlier.args } : fresh;
  if (earlier && !isOpen(target)) openWorkspace({ ...target, extras: earlier.extras });
  else show(target, from);
}

// A link from a release whose links had no resource.
effect(() => {
  if (opened.value && !opened.value.resource) selectedResource.value = page.peek()?.resource;
});

effect(() => {
  const [current, shown, index] = [page.value, run.value, stepIndex.value];
  if (!current || !shown) return highlight('lesson');
  // On a projector, the lines are brought back into view whenever their room changes.
  if (presenting.value) void resizes.value;
  const { light, state } = current;
  const atStep = index >= 0 && (milestone.value ?? step.value)?.id === state.step;
  highlight('lesson', {
    source: shown.request.files.flatMap(({ name, content }) =>
      linesWith(content, light.source).map((line) => ({ file: name, line })),
    ),
    ir: atStep ? linesWith(shown.ir(index), light.ir) : [],
    irBefore: atStep ? linesWith(shown.ir(stepBefore.value), light.before) : [],
    // Nothing scrolls under someone who is editing.
    reveal: atStep && isOpen(state),
  });
});
