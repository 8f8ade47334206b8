// A project is a folder or a zip that stands behind the tabs, as a disk would. It is too large for a draft, so it is
// stored once in IndexedDB, and the workspace has its id in `extras.project`. A file becomes a tab when it is edited.

import { computed, effect, signal } from '@preact/signals';
import { createStore, delMany, get, keys, set } from 'idb-keyval';
import { limits, type CompileRequest, type SourceFile } from '../../../sdk/browser.ts';
import { activeFile, extras, files } from '../../state/index.ts';
import { listDrafts } from '../drafts.ts';
import { mentionFinder } from './names.ts';

export interface Project {
  /** The ids sort by age. */
  id: string;
  name: string;
  files: Map<string, SourceFile['content']>;
}

/** How many are kept though no draft needs them, for Back and for other tabs. */
const spare = 3;

const shelf = createStore('dxstep', 'projects');
/** Those that this page has met. Null for one that the browser does not have. */
const met = signal(new Map<string, Project | null>());

const projectId = computed(() => {
  const { project: id } = extras.value;
  return typeof id === 'string' ? id : undefined;
});

/** Undefined while it is being read, and null if there is none. */
export const project = computed(() =>
  projectId.value === undefined ? null : met.value.get(projectId.value),
);

export const projectIsLost = computed(
  () => projectId.value !== undefined && project.value === null,
);

function meet(id: string, found: Project | null): void {
  met.value = new Map(met.peek()).set(id, found);
}

async function fetchProject(id: string): Promise<void> {
  try {
    meet(id, (await get<Project>(id, shelf)) ?? null);
  } catch {
    meet(id, null);
  }
}

effect(() => {
  const id = projectId.value;
  if (id !== undefined && !met.peek().has(id)) void fetchProject(id);
});

/** Returns whether the browser stored it. If not, it lasts as long as the page. */
export async function keepProject(added: Project): Promise<boolean> {
  meet(added.id, added);
  try {
    const needed = listDrafts().map(({ state }) => state.extras?.project);
    const unneeded = (await keys(shelf)).filter((id) => !needed.includes(id));
    await delMany(unneeded.slice(0, -spare), shelf);
    await set(added.id, added, shelf);
    return true;
  } catch {
    return false;
  }
}

/** The names of the tabs, and then of the project's other files. */
export const fileNames = computed(() => [
  ...new Set([...files.value.map(({ name }) => name), ...(project.value?.files.keys() ?? [])]),
]);

export function fileNamed(name: string): SourceFile | undefined {
  const content =
    files.value.find((file) => file.name === name)?.content ?? project.value?.files.get(name);
  return content === undefined ? undefined : { name, content };
}

/** The tabs, and the project's file that is only being looked at. */
export const shownFiles = computed(() => {
  const isTab = files.value.some(({ name }) => name === activeFile.value);
  const visitor = isTab ? undefined : fileNamed(activeFile.value);
  return visitor ? [...files.value, visitor] : files.value;
});

/** Adds the project's files that the run may read, as far as the size limit allows. */
export function withProject(request: CompileRequest): CompileRequest {
  const stored = project.value?.files;
  if (!stored) return request;
  const all = [...request.files];
  const left = new Set(stored.keys());
  const sizeOf = (content: SourceFile['content']): number =>
    (typeof content === 'string' ? new TextEncoder().encode(content) : content).length;
  let room = limits.inputBytes;
  for (const { name, content } of all) {
    left.delete(name);
    room -= sizeOf(content);
  }
  const add = (name: string): void => {
    const content = stored.get(name) ?? '';
    const size = sizeOf(content);
    if (!left.delete(name) || size > room) return;
    room -= size;
    all.push({ name, content });
  };

  const mentioned = mentionFinder(left);
  mentioned(request.args?.join(' ') ?? '').forEach(add);
  let isComputed = false;
  for (const { content } of all) {
    if (typeof content !== 'string') continue;
    mentioned(content).forEach(add);
    isComputed ||= /#\s*include[\s\\]+\w/.test(content);
  }
  // A macro can put together a name that no text has.
  if (isComputed) left.forEach(add);
  return { ...request, files: all };
}
