// The menus that open something: examples and lessons, files and drafts.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../components/Icon.tsx';
import { MenuItem } from '../components/Menu.tsx';
import { lessons } from '../lesson/index.tsx';
import { deleteDraft, listDrafts, type Draft } from '../session/drafts.ts';
import { examples, exampleWorkspace } from '../session/examples.ts';
import { openFiles } from '../session/files.ts';
import { openDraft } from '../session/navigation.ts';
import { goToSource } from '../session/target.ts';
import { openWorkspace } from '../state/index.ts';

export function ExampleList(): VNode {
  return (
    <>
      {examples.map((example) => (
        <MenuItem
          key={example.title}
          note={example.look}
          onClick={() => openWorkspace(exampleWorkspace(example))}
        >
          {example.title}
        </MenuItem>
      ))}
    </>
  );
}

export function LessonList(): VNode {
  return (
    <>
      {lessons.map((lesson) => (
        <MenuItem key={lesson.title} onClick={() => lesson.open()}>
          {lesson.title}
        </MenuItem>
      ))}
    </>
  );
}

function pickFiles(): void {
  const input = document.createElement('input');
  input.type = 'file';
  input.multiple = true;
  input.addEventListener('change', () => openFiles([...(input.files ?? [])]));
  input.click();
}

function openEmpty(): void {
  openWorkspace({ files: [{ name: 'shader.hlsl', content: '' }], args: [] });
  goToSource({ line: 1 });
}

function describe({ saved, state }: Draft): string {
  const when = new Date(saved).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const content = state.files[0]?.content;
  const start = typeof content === 'string' ? content.trimStart().slice(0, 32) : '';
  return [when, start].filter(Boolean).join(' · ');
}

export function OpenList(): VNode {
  const [drafts, setDrafts] = useState(listDrafts);
  const remove = (draft: Draft): void => {
    if (!confirm(`Delete the draft of ${describe(draft)}?`)) return;
    deleteDraft(draft.id);
    setDrafts(listDrafts());
  };
  return (
    <>
      <MenuItem
        note="HLSL, IR, bitcode, a container or a log. Dropping works too."
        onClick={pickFiles}
      >
        Open files…
      </MenuItem>
      <MenuItem onClick={openEmpty}>New empty file</MenuItem>
      {drafts.length > 0 && <p class="menu-title">Drafts in this browser</p>}
      {drafts.map((draft) => (
        <div key={draft.id} class="menu-row">
          <MenuItem note={describe(draft)} onClick={() => openDraft(draft)}>
            {draft.state.files[0]?.name}
          </MenuItem>
          <button
            type="button"
            class="button small quiet"
            aria-label={`Delete the draft of ${describe(draft)}`}
            onClick={() => remove(draft)}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
    </>
  );
}
