// The left column: a lesson or the example's hint, the files, their diagnostics and the options.

import type { VNode } from 'preact';
import { Editor } from '../editor/Editor.tsx';
import Lesson from '../lesson/index.tsx';
import { exampleOf } from '../session/examples.ts';
import { fileNamed } from '../session/project/state.ts';
import { activeFile, extras, files } from '../state/index.ts';
import { Diagnostics } from './Diagnostics.tsx';
import { FileTabs } from './FileTabs.tsx';
import { Options } from './Options.tsx';
import { ProjectTree } from './ProjectTree.tsx';

function Hint(): VNode | null {
  const example = exampleOf({ files: files.value });
  if (!example || extras.value.lesson !== undefined) return null;
  return <p class="hint">{example.look}</p>;
}

export function SourceView(): VNode {
  const content = fileNamed(activeFile.value)?.content ?? '';
  const binary = typeof content !== 'string';
  return (
    <section class="card source" aria-label="Source">
      <ProjectTree />
      <FileTabs />
      <div class="lesson-slot">
        <Lesson />
      </div>
      <Hint />
      {binary && (
        <div class="placeholder">
          <p>
            A binary file of {content.length.toLocaleString('en')} bytes. It cannot be edited, but
            links and drafts keep it.
          </p>
        </div>
      )}
      <Editor kind="source" hidden={binary} text={binary ? undefined : content} />
      <Diagnostics />
      <Options />
    </section>
  );
}
