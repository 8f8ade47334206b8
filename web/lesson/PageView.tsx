// One page of a lesson: its text, and its task if it has one.

import { batch } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { failedChecks, solveTask, type LessonPage } from '../../sdk/browser.ts';
import { Action } from '../components/Action.tsx';
import { Notice } from '../components/Notice.tsx';
import { engineReady } from '../session/engine.ts';
import { showError } from '../session/messages.ts';
import { freshRun } from '../session/runner.ts';
import { activeFile, replaceFile, setOptions, useQuery } from '../state/index.ts';
import { page as openPage } from './state.ts';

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

async function showAnswer(page: LessonPage): Promise<void> {
  const solved = await solveTask(await engineReady, page);
  if (page !== openPage.peek()) return;
  batch(() => {
    for (const { name, content } of solved.files) replaceFile(name, content);
    setOptions(solved.args);
    activeFile.value = solved.files.at(page.continues ? -1 : 0)?.name ?? '';
  });
}

function Task({ page }: { page: LessonPage }): VNode {
  const run = freshRun();
  // The answer to the question before stays for a while, so it says what it is about.
  const { value } = useQuery(
    (signal) => run && failedChecks(page, run, signal).then((failed) => ({ page, run, failed })),
    [page, run],
  );
  const isMet = value?.page === page && value.run === run && value.failed.length === 0;
  if (isMet && page.checks.length > 0) return <Notice kind="ok">That’s it.</Notice>;
  const solve = (): void => void showAnswer(page).catch(showError);
  return (
    <Notice actions={<Action onClick={solve}>Show me</Action>}>
      {page.continues ? 'Press Edit and continue, above the diff.' : 'Edit the source below.'}
    </Notice>
  );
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
