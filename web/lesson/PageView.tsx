// One page of a lesson: its text, and its task if it has one.

import type { ComponentChildren, VNode } from 'preact';
import { failedChecks, solvedFile, type LessonPage } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { freshRun } from '../session/runner.ts';
import { replaceFile, useQuery } from '../state/index.ts';

/** The only markup is `code` and **bold**. The pieces become text nodes, whatever they hold. */
function format(paragraph: string): ComponentChildren {
  return paragraph.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith('`') ? (
      <code key={index}>{piece.slice(1, -1)}</code>
    ) : (
      <strong key={index}>{piece.slice(2, -2)}</strong>
    );
  });
}

function Task({ page }: { page: LessonPage }): VNode {
  const run = freshRun();
  const failed = useQuery((signal) => run && failedChecks(page, run, signal), [page, run]);
  if (page.checks.length > 0 && failed.value?.length === 0)
    return <Notice kind="ok">That’s it.</Notice>;
  const solve = (): void => {
    const { name, content } = solvedFile(page);
    replaceFile(name, content);
  };
  return <Notice actions={<Action onClick={solve}>Show me</Action>}>Edit the source below.</Notice>;
}

export function PageView({ page }: { page: LessonPage }): VNode {
  return (
    <>
      <h3>{page.title}</h3>
      {page.paragraphs.map((paragraph, index) => (
        <p key={index}>{format(paragraph)}</p>
      ))}
      {page.answer.length > 0 && <Task page={page} />}
    </>
  );
}
