// The lesson panel, where a lesson is read or written, and the lessons of the menu.

import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { checkLesson, draftLesson, encodeLink, type Lesson } from '../../sdk/browser.ts';
import { CopyButton } from '../components/CopyButton.tsx';
import { Icon } from '../components/Icon.tsx';
import { Notice } from '../components/Notice.tsx';
import { engineReady } from '../session/engine.ts';
import { sharedState } from '../session/share.ts';
import { paneIds, run, setExtra, typed, useQuery } from '../state/index.ts';
import { useFittedText } from './fit.ts';
import { PageView } from './PageView.tsx';
import {
  bookmark,
  page,
  pageWorkspace,
  parsed,
  readLesson,
  startLesson,
  turnTo,
  type Bookmark,
} from './state.ts';
import './lesson.css';

const texts = import.meta.glob<string>('../../examples/lessons/*.lesson', {
  query: '?raw',
  import: 'default',
  eager: true,
});

function edit(text: string, index = 0): void {
  setExtra('lesson', { text, page: index, editing: true } satisfies Bookmark);
}

function close(): void {
  setExtra('lesson', undefined);
}

export const lessons = [
  ...Object.values(texts).map((text) => ({
    title: readLesson(text).title,
    open: (): void => startLesson(text),
  })),
  { title: 'Write a lesson…', open: (): void => edit(draftLesson(sharedState())) },
];

/** The text that its writer is trying out. */
const previewed = signal<string | undefined>(undefined);

function linkTo(text: string): Promise<string> {
  const state = { ...pageWorkspace(text, 0), llvm: run.peek()?.trace.llvm };
  return encodeLink(state, new URL(location.pathname, location.href).href);
}

function Writer({ text, page: index }: Bookmark): VNode {
  const { lesson, error } = parsed.value;
  return (
    <>
      <textarea
        class="input mono lesson-text"
        aria-label="The lesson’s text"
        spellcheck={false}
        rows={12}
        value={text}
        onInput={(event) => typed(() => edit(event.currentTarget.value, index))}
      />
      <div class="lesson-foot">
        {lesson ? (
          <>
            <span class="muted lesson-hint">
              @example @file @args @step @pane @form @resource @source @ir @before @check @answer
            </span>
            <CopyButton class="button small" text={() => linkTo(text)}>
              Copy link
            </CopyButton>
            <button
              type="button"
              class="button small primary"
              onClick={() => startLesson((previewed.value = text), lesson.pages[index] ? index : 0)}
            >
              Preview
            </button>
          </>
        ) : (
          <Notice kind="warning">{error}</Notice>
        )}
      </div>
    </>
  );
}

function Problems({ lesson }: { lesson: Lesson }): VNode {
  const { value, error, loading } = useQuery(
    async (signal) => checkLesson(await engineReady, lesson, undefined, signal),
    [lesson],
  );
  const panes = lesson.pages.flatMap(({ title, state: { pane } }, index) =>
    pane !== lesson.pages[index - 1]?.state.pane && !paneIds.some((id) => id === pane)
      ? [`${title}: there is no pane ${pane}`]
      : [],
  );
  const problems = [...panes, ...(value ?? []), ...(error ? [error] : [])];
  if (problems.length === 0)
    return <p class="muted">{loading ? 'Checking every page…' : 'Every page checks out.'}</p>;
  return (
    <Notice kind="warning">
      {problems.map((problem, index) => (
        <p key={index}>{problem}</p>
      ))}
    </Notice>
  );
}

function Reader({ text, page: index }: Bookmark): VNode {
  const { lesson } = parsed.value;
  const count = lesson?.pages.length ?? 0;
  const isPreview = previewed.value === text;
  const finish = (): void => (isPreview ? edit(text, index) : close());
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.scrollTo(0, 0), [index]);
  useFittedText(body, [page.value]);
  const isLast = index === count - 1;
  return (
    <>
      <div
        ref={body}
        class="lesson-body"
        tabIndex={0}
        role="group"
        aria-label="The page"
        aria-live="polite"
      >
        {isPreview && lesson && <Problems lesson={lesson} />}
        {page.value && <PageView page={page.value} />}
      </div>
      <div class="lesson-foot">
        <button type="button" class="button small quiet" onClick={() => edit(text, index)}>
          Edit
        </button>
        <span class="muted lesson-count">
          {index + 1} of {count}
        </span>
        <button
          type="button"
          class="button small"
          disabled={index === 0}
          onClick={() => turnTo(text, index - 1)}
        >
          Back
        </button>
        <button
          type="button"
          class="button small primary"
          onClick={() => (isLast ? finish() : turnTo(text, index + 1))}
        >
          {isLast ? 'Finish' : 'Next'}
        </button>
      </div>
    </>
  );
}

export default function LessonPanel(): VNode | null {
  const open = bookmark.value;
  if (!open) return null;
  return (
    <section class="lesson" aria-label="Lesson">
      <div class="lesson-head">
        <h2>{parsed.value.lesson?.title ?? 'Lesson'}</h2>
        <button
          type="button"
          class="button small quiet"
          aria-label="Close the lesson"
          onClick={close}
        >
          <Icon name="close" />
        </button>
      </div>
      {page.value ? <Reader {...open} /> : <Writer {...open} />}
    </section>
  );
}
