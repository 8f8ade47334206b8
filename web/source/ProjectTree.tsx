// The files of the open folder or zip, from which the shader is chosen.

import './project.css';
import { computed, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useInSight } from '../components/in-sight.ts';
import { Notice } from '../components/Notice.tsx';
import { isShader, lastName } from '../session/project/names.ts';
import { chooseShader } from '../session/project/open.ts';
import { project, projectIsLost, type Project } from '../session/project/state.ts';
import { activeFile, files, run } from '../state/index.ts';

const mostFound = 200;

const compiled = computed(() => files.value[0]?.name ?? '');
const filesRead = computed(() => new Set(run.value?.trace.files));

function FileRow({ path, label }: { path: string; label: string }): VNode {
  const [isCompiled, isRead] = [path === compiled.value, filesRead.value.has(path)];
  const compiles = isShader(path) && !isCompiled && !isRead;
  return (
    <li>
      <button
        type="button"
        class={isShader(path) ? 'project-row' : 'project-row muted'}
        aria-current={path === activeFile.value}
        title={`${compiles ? 'Compile' : 'Show'} ${path}`}
        onClick={() => (compiles ? chooseShader(path) : (activeFile.value = path))}
      >
        {label} {isCompiled && <span class="chip accent">compiled</span>}
        {isRead && !isCompiled && <span class="chip">read</span>}
      </button>
    </li>
  );
}

interface Branch {
  /** Empty, or with a slash at its end. */
  folder: string;
  paths: string[];
}

function Subfolder({ folder, paths }: Branch): VNode {
  const holdsActive = activeFile.value.startsWith(folder);
  const [open, setOpen] = useState(holdsActive);
  useEffect(() => void (holdsActive && setOpen(true)), [holdsActive]);
  return (
    <li>
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary class="project-row">{lastName(folder.slice(0, -1))}</summary>
        {open && <Listing folder={folder} paths={paths} />}
      </details>
    </li>
  );
}

function Listing({ folder, paths }: Branch): VNode {
  const groups = new Map<string, string[]>([['', []]]);
  for (const path of paths) {
    const inner = path.slice(0, path.indexOf('/', folder.length) + 1);
    if (!groups.has(inner)) groups.set(inner, []);
    groups.get(inner)?.push(path);
  }
  return (
    <ul>
      {[...groups].slice(1).map(([inner, within]) => (
        <Subfolder key={inner} folder={inner} paths={within} />
      ))}
      {groups.get('')?.map((path) => (
        <FileRow key={path} path={path} label={lastName(path)} />
      ))}
    </ul>
  );
}

function Found({ paths }: { paths: string[] }): VNode {
  return (
    <ul>
      {paths.slice(0, mostFound).map((path) => (
        <FileRow key={path} path={path} label={path} />
      ))}
      {paths.length === 0 && <li class="muted">No file has that in its path.</li>}
      {paths.length > mostFound && <li class="muted">and {paths.length - mostFound} more</li>}
    </ul>
  );
}

function Tree({ name, files: contents }: Project): VNode {
  const search = useSignal('');
  const wanted = search.value.trim().toLowerCase();
  const paths = [...contents.keys()].filter((path) => path.toLowerCase().includes(wanted));
  const list = useInSight('[aria-current=true]', [activeFile.value]);
  return (
    <details class="project" open>
      <summary>
        <strong>{name}</strong>{' '}
        <span class="muted">
          {contents.size.toLocaleString('en')} {contents.size === 1 ? 'file' : 'files'}
        </span>
      </summary>
      <input
        class="input"
        type="search"
        aria-label="Find a file"
        placeholder="Find a shader, and click it to compile"
        value={search.value}
        onInput={({ currentTarget }) => (search.value = currentTarget.value)}
      />
      <div ref={list} class="project-files" role="group" aria-label="The project’s files">
        {wanted ? <Found paths={paths} /> : <Listing folder="" paths={paths} />}
      </div>
    </details>
  );
}

export function ProjectTree(): VNode | null {
  if (project.value) return <Tree key={project.value.id} {...project.value} />;
  return projectIsLost.value ? (
    <Notice kind="warning">
      This browser no longer has the folder that these tabs came from. Drop the headers here that
      the shader needs.
    </Notice>
  ) : null;
}
