// The open lesson, and how its pages drive the rest. Its whole text is in the workspace, so links carry it.

import { batch, computed, effect } from '@preact/signals';
import { linesWith, parseLesson, type Lesson } from '../../sdk/browser.ts';
import { examples, exampleWorkspace } from '../session/examples.ts';
import { isRecord } from '../session/storage.ts';
import {
  args,
  extras,
  files,
  highlight,
  messageOf,
  opened,
  openWorkspace,
  paneId,
  run,
  selectedResource,
  step,
  stepId,
  stepIndex,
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
  const state = readLesson(lessonText).pages[index]?.state ?? { files: [], args: [] };
  return { ...state, extras: { ...state.extras, lesson: { text: lessonText, page: index } } };
}

function isOpen(state: Workspace): boolean {
  return JSON.stringify([state.files, state.args]) === JSON.stringify([files.peek(), args.peek()]);
}

/** A page with the shader that is already open does not compile it again. Otherwise Back returns to the user's edits. */
export function turnTo(lessonText: string, index: number): void {
  const state = pageWorkspace(lessonText, index);
  if (!isOpen(state)) return openWorkspace(state);
  batch(() => {
    stepId.value = state.step;
    paneId.value = state.pane;
    extras.value = state.extras ?? {};
  });
}

effect(() => {
  if (opened.value && page.value) selectedResource.value = page.value.resource;
});

effect(() => {
  const [current, shown, index] = [page.value, run.value, stepIndex.value];
  if (!current || !shown) return highlight('lesson');
  const { light, state } = current;
  const atStep = index >= 0 && step.value?.id === state.step;
  highlight('lesson', {
    source: shown.request.files.flatMap(({ name, content }) =>
      linesWith(content, light.source).map((line) => ({ file: name, line })),
    ),
    ir: atStep ? linesWith(shown.ir(index), light.ir) : [],
    irBefore: atStep ? linesWith(shown.ir(index - 1), light.before) : [],
    // Nothing scrolls under someone who is editing.
    reveal: atStep && isOpen(state),
  });
});
