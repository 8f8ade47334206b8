// The tabs of the files. The first is compiled, and the others are there to be included.

import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { download } from '../components/download.ts';
import { Icon } from '../components/Icon.tsx';
import { useInSight } from '../components/in-sight.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { addFile, closeFile, compileFile, renameFile } from '../session/files.ts';
import { lastName } from '../session/project/names.ts';
import { project, shownFiles } from '../session/project/state.ts';
import { activeFile, files, typed } from '../state/index.ts';

function select(input: HTMLInputElement | null): void {
  // After the menu has closed, which takes the focus back to its button.
  requestAnimationFrame(() => {
    input?.focus();
    input?.select();
  });
}

function NameField({ name, onDone }: { name: string; onDone: () => void }): VNode {
  return (
    <input
      class="input mono"
      aria-label="File name"
      defaultValue={name}
      ref={select}
      onBlur={({ currentTarget }) => {
        typed(() => renameFile(name, currentTarget.value.trim()));
        onDone();
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === 'Escape') currentTarget.value = name;
        if (key === 'Enter' || key === 'Escape') currentTarget.blur();
      }}
    />
  );
}

export function FileTabs(): VNode {
  const renaming = useSignal<string | undefined>(undefined);
  const active = shownFiles.value.find(({ name }) => name === activeFile.value);
  const isMain = active === files.value[0];
  const isTab = (name: string): boolean => files.value.some((file) => file.name === name);
  const tabs = useInSight('[aria-current=true]', [activeFile.value, files.value.length]);
  const close = (): void => {
    if (!active) return;
    if (active.content.length === 0 || confirm(`Delete ${active.name}?`)) closeFile(active.name);
  };
  return (
    <div class="bar">
      <div ref={tabs} class="tabs grow" role="group" aria-label="Files">
        {shownFiles.value.map(({ name }, index) =>
          name === renaming.value ? (
            <NameField key={`/${name}`} name={name} onDone={() => (renaming.value = undefined)} />
          ) : (
            <button
              key={name}
              type="button"
              class="tab"
              aria-current={name === activeFile.value}
              title={`${name}: ${index === 0 ? 'the file that is compiled' : 'a file for #include'}`}
              onClick={() => (activeFile.value = name)}
              onDblClick={() => isTab(name) && (renaming.value = name)}
            >
              {(project.value ? lastName(name) : name) || 'unnamed'}
            </button>
          ),
        )}
      </div>
      <button
        type="button"
        class="button small quiet"
        aria-label="Add a file"
        title="Add a file for #include"
        onClick={() => (renaming.value = addFile('common.hlsli', ''))}
      >
        <Icon name="add" />
      </button>
      {active && (
        <Menu label="This file" face={<Icon name="more" />} class="button small quiet">
          <MenuItem disabled={!isTab(active.name)} onClick={() => (renaming.value = active.name)}>
            Rename
          </MenuItem>
          <MenuItem onClick={() => download(active.name, active.content)}>Save</MenuItem>
          <MenuItem disabled={isMain} onClick={() => compileFile(active.name)}>
            Compile this file
          </MenuItem>
          <MenuItem disabled={files.value.length === 1 || !isTab(active.name)} onClick={close}>
            Delete
          </MenuItem>
        </Menu>
      )}
    </div>
  );
}
