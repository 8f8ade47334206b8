// The bar at the top: the menus, and how the run is going.

import type { VNode } from 'preact';
import { Action } from '../components/Action.tsx';
import { Icon } from '../components/Icon.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { embedded, presenting, toggleTheme } from '../session/modes.ts';
import { shareLink } from '../session/share.ts';
import { moves } from '../steps/moves.ts';
import { Activities } from './Activities.tsx';
import { ExampleList, LessonList, OpenList } from './OpenMenus.tsx';
import { presentingKeys, tablesUp, toggleTables } from './presenting.ts';
import { DownloadList, Share } from './SaveMenus.tsx';
import { Status } from './Status.tsx';
import { startTour } from './Welcome.tsx';

function Help(): VNode {
  const keys = [
    ...moves,
    { key: 'x', label: 'Switch between plain and exact IR' },
    { key: '/', label: 'Search the passes' },
    { key: 'Esc, Tab', label: 'Leave the editor' },
    ...presentingKeys,
  ];
  return (
    <div class="menu-body stack">
      <p>
        dxstep runs Clang and LLVM’s DirectX back end in your browser, one pass at a time. Paste
        HLSL or LLVM IR into the editor. It never leaves this machine.
      </p>
      <MenuItem onClick={startTour}>
        <span class="link">Take the one-minute tour</span>
      </MenuItem>
      <table class="table" aria-label="Keys">
        <tbody>
          {keys.map(({ key, label }) => (
            <tr key={key}>
              <th scope="row">
                <kbd>{key}</kbd>
              </th>
              <td>{label}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <a href="licenses.txt" target="_blank">
        Licences
      </a>
    </div>
  );
}

function Tools(): VNode {
  return (
    <>
      <button
        type="button"
        class="button quiet wide-only"
        aria-label="Presentation mode"
        title="Presentation mode"
        aria-pressed={presenting.value}
        onClick={() => (presenting.value = !presenting.value)}
      >
        <Icon name="present" />
      </button>
      <button
        type="button"
        class="button quiet"
        aria-label="Switch between light and dark"
        title="Switch between light and dark"
        onClick={toggleTheme}
      >
        <Icon name="theme" />
      </button>
      <Menu label="Help" face={<Icon name="help" />}>
        <Help />
      </Menu>
      <Menu label="Download" face={<Icon name="download" />}>
        <DownloadList />
      </Menu>
      <Menu label="Share" class="button primary">
        <Share />
      </Menu>
    </>
  );
}

export function TopBar(): VNode {
  const openFull = (): void => void shareLink().then((link) => open(link, '_blank', 'noopener'));
  return (
    <header class="top-bar">
      <h1>
        <img src="icon.svg" alt="" /> dxstep
      </h1>
      {!embedded && (
        <nav class="top-menus" aria-label="Open">
          <Menu label="Examples">
            <ExampleList />
          </Menu>
          <Menu label="Lessons">
            <LessonList />
          </Menu>
          <Menu label="Open">
            <OpenList />
          </Menu>
        </nav>
      )}
      <Activities />
      <Status />
      <div class="top-tools">
        {presenting.value && (
          <button
            type="button"
            class="button quiet wide-only"
            aria-keyshortcuts="t"
            aria-pressed={tablesUp.value}
            onClick={toggleTables}
          >
            Tables <kbd aria-hidden="true">t</kbd>
          </button>
        )}
        {embedded ? <Action onClick={openFull}>Open in a new tab</Action> : <Tools />}
      </div>
    </header>
  );
}
