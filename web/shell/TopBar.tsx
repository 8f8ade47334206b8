// The bar at the top: the menus, and how the run is going.

import type { VNode } from 'preact';
import { Action } from '../components/Action.tsx';
import { Icon } from '../components/Icon.tsx';
import { Menu } from '../components/Menu.tsx';
import { embedded, presenting, toggleTheme } from '../session/modes.ts';
import { cancel, progress, refusal } from '../session/runner.ts';
import { shareLink } from '../session/share.ts';
import { engine, run, running } from '../state/index.ts';
import { DownloadProgress } from '../steps/Download.tsx';
import { moves } from '../steps/moves.ts';
import { ExampleList, LessonList, OpenList } from './OpenMenus.tsx';
import { DownloadList, Share } from './SaveMenus.tsx';

const outcomes = {
  refused: { text: 'Not run', tone: 'error' },
  unsupported: { text: 'Unsupported', tone: 'info' },
  ok: { text: 'Compiled', tone: 'ok' },
  error: { text: 'Errors', tone: 'error' },
  crash: { text: 'Crashed', tone: 'error' },
  limit: { text: 'Limit reached', tone: 'warning' },
};

function Status(): VNode {
  const [trace, steps] = [run.value?.trace, progress.value];
  const unsupported = trace?.diagnostics.some((diagnostic) => diagnostic.unsupported);
  const status = refusal.value === undefined ? trace?.status : 'refused';
  const outcome = status && outcomes[unsupported && status === 'error' ? 'unsupported' : status];
  return (
    <div class="row status" data-status={running.value ? 'running' : status}>
      <span class="row" role="status">
        {steps && <span class="chip">Compiling…</span>}
        {!steps && outcome && <span class={`chip ${outcome.tone}`}>{outcome.text}</span>}
        {!steps && status !== 'refused' && trace?.options?.guessedLibrary && (
          <span class="chip warning" title="Name an entry point, or choose a profile.">
            as a library: no entry point found
          </span>
        )}
      </span>
      {steps && <span class="muted wide-only">{steps.length} steps</span>}
      {steps && <Action onClick={cancel}>Cancel</Action>}
      {trace && <DownloadProgress />}
      {!steps && trace && engine.value && <span class="muted wide-only">LLVM {trace.llvm}</span>}
    </div>
  );
}

function Help(): VNode {
  const keys = [
    ...moves,
    { key: '/', label: 'Search the passes' },
    { key: 'Esc, Tab', label: 'Leave the editor' },
  ];
  return (
    <div class="menu-body stack">
      <p>
        dxstep runs Clang and LLVM’s DirectX back end in your browser, one pass at a time. Paste
        HLSL or LLVM IR into the editor. It never leaves this machine.
      </p>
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
        <nav aria-label="Open">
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
      <Status />
      <div class="top-tools">
        {embedded ? <Action onClick={openFull}>Open in a new tab</Action> : <Tools />}
      </div>
    </header>
  );
}
