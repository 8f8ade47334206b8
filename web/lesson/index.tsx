// The lesson panel, where a lesson is read or written, and the lessons of the menu.

import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { draftLesson, encodeLink } from '../../sdk/browser.ts';
import { CopyButton } from '../components/CopyButton.tsx';
import { Icon } from '../components/Icon.tsx';
import { Notice } from '../components/Notice.tsx';
import { view } from '../session/modes.ts';
import { sharedState } from '../session/share.ts';
import { run, setExtra } from '../state/index.ts';
import { PageView } from './PageView.tsx';
import {
  bookmark,
  page,
  pageWorkspace,
  parsed,
  readLesson,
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

function entry(title: string, open: () => void): { title: string; open: () => void } {
  return {
    title,
    open() {
      open();
      view.value = 'source';
    },
  };
}

export const lessons = [
  ...Object.values(texts).map((text) => entry(readLesson(text).title, () => turnTo(text, 0))),
  entry('Write a lesson…', () => edit(draftLesson(sharedState()))),
];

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
        onInput={(event) => edit(event.currentTarget.value, index)}
      />
      <div class="lesson-foot">
        {lesson ? (
          <>
            <span class="muted lesson-hint">
              @example @file @args @step @pane @resource @source @ir @before @check @answer
            </span>
            <CopyButton class="button small" text={() => linkTo(text)}>
              Copy link
            </CopyButton>
            <button
              type="button"
              class="button small primary"
              onClick={() => turnTo(text, lesson.pages[index] ? index : 0)}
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

function Reader({ text, page: index }: Bookmark): VNode {
  const count = parsed.value.lesson?.pages.length ?? 0;
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.scrollTo(0, 0), [index]);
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
          onClick={() => (isLast ? setExtra('lesson', undefined) : turnTo(text, index + 1))}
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
  const close = (): void => {
    if (
      !open.editing ||
      confirm('Close the lesson? Its text is kept only in links that you have copied.')
    )
      setExtra('lesson', undefined);
  };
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
