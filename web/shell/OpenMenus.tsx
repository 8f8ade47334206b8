// The menus that open something: examples and lessons, files and drafts.

import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Icon } from '../components/Icon.tsx';
import { MenuItem } from '../components/Menu.tsx';
import { lessons } from '../lesson/index.tsx';
import { deleteDraft, listDrafts, telltaleLine, type Draft } from '../session/drafts.ts';
import { examples, exampleWorkspace } from '../session/examples.ts';
import { openFiles, openFolder, openInput } from '../session/files.ts';
import { save, unsaved } from '../session/keeping.ts';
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

function pick(kind: 'multiple' | 'webkitdirectory', open: (chosen: File[]) => void): void {
  const input = document.createElement('input');
  input.type = 'file';
  input[kind] = true;
  input.addEventListener('change', () => open([...(input.files ?? [])]));
  input.click();
}

function openEmpty(): void {
  openInput([{ name: 'shader.hlsl', content: '' }]);
  goToSource({ line: 1 });
}

function describe(draft: Draft, all: Draft[]): string {
  const when = new Date(draft.saved).toLocaleString([], {
    dateStyle: 'medium',
    timeStyle: 'medium',
  });
  const { lesson, compare } = draft.state.extras ?? {};
  const line = telltaleLine(draft, all).slice(0, 80);
  const parts = [when, lesson && 'with a lesson', compare && 'with a pinned run', line];
  return parts.filter(Boolean).join(' · ');
}

export function OpenList(): VNode {
  const [drafts, setDrafts] = useState(listDrafts);
  const rows = useMemo(
    () => drafts.map((draft) => ({ draft, note: describe(draft, drafts) })),
    [drafts],
  );
  const remove = (draft: Draft, note: string): void => {
    if (!confirm(`Delete the draft of ${note}?`)) return;
    deleteDraft(draft.id);
    if (unsaved.value) save();
    setDrafts(listDrafts());
  };
  return (
    <>
      <MenuItem
        note="HLSL, IR, bitcode, a container, a log or a zip. Dropping works too."
        onClick={() => pick('multiple', openFiles)}
      >
        Open files…
      </MenuItem>
      <MenuItem
        note="Choose the shader from a tree. Nothing leaves this machine."
        onClick={() => pick('webkitdirectory', openFolder)}
      >
        Open a folder…
      </MenuItem>
      <MenuItem onClick={openEmpty}>New empty file</MenuItem>
      {drafts.length > 0 && <p class="menu-title">Drafts in this browser</p>}
      {rows.map(({ draft, note }) => (
        <div key={draft.id} class="menu-row">
          <MenuItem note={note} onClick={() => openDraft(draft)}>
            {draft.state.files[0]?.name}
          </MenuItem>
          <button
            type="button"
            class="button small quiet"
            aria-label={`Delete the draft of ${note}`}
            onClick={() => remove(draft, note)}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
    </>
  );
}
