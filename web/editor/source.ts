// The source editor: a Monaco model for each text file, kept in step with the workspace.

import { batch, effect, untracked } from '@preact/signals';
import { editor, KeyCode, MarkerSeverity } from 'monaco-editor/editor';
import { pasteOver } from '../session/paste.ts';
import { shownFiles } from '../session/project/state.ts';
import { sourceTarget, tabOf } from '../session/target.ts';
import { activeFile, irCursor, markers, opened, replaceFile } from '../state/index.ts';
import { run, sourceCursor, typed, type Marker } from '../state/index.ts';
import { currentHighlights, onReveal } from './highlights.ts';
import { fontOptions } from './look.ts';
import { commonOptions, litLines, noteAfter } from './monaco.ts';
import { contents, forwardClicks } from './places.ts';

interface Tab {
  name: string;
  model: editor.ITextModel;
  /** The workspace's text that the model matches. The model's own may differ in its line ends. */
  text: string;
  viewState?: editor.ICodeEditorViewState | null;
  /** The version of the model that a paste over an example made, and how to take back the rest of that paste. */
  paste?: { version: number; undo?: () => void };
}

const tabs = new Map<string, Tab>();

const severities = {
  error: MarkerSeverity.Error,
  warning: MarkerSeverity.Warning,
  note: MarkerSeverity.Info,
};

function languageOf(name: string): string {
  const options = run.value?.trace.options;
  if (options?.file === name) return options.language === 'hlsl' ? 'hlsl' : 'llvm';
  return /\.(ll|log)$/i.test(name) ? 'llvm' : 'hlsl';
}

function openTab(name: string, text: string): Tab {
  const model = editor.createModel(text, languageOf(name));
  const tab: Tab = { name, model, text };
  let version = model.getAlternativeVersionId();
  model.onDidChangeContent(({ isUndoing, isRedoing }) => {
    const [{ paste }, before] = [tab, version];
    version = model.getAlternativeVersionId();
    if (syncing) return;
    typed(() => replaceFile(tab.name, (tab.text = model.getValue())));
    if (isUndoing && paste?.version === before) paste.undo?.();
    if (isRedoing && paste?.version === version) paste.undo = pasteOver();
  });
  return tab;
}

let syncing = false;
let lastOpened: unknown;

function syncTabs(): void {
  const texts = new Map(shownFiles.value.map(({ name, content }) => [name, content]));
  const isSameWorkspace = opened.value === lastOpened;
  lastOpened = opened.value;
  for (const tab of [...tabs.values()]) {
    if (isSameWorkspace && typeof texts.get(tab.name) === 'string') continue;
    tabs.delete(tab.name);
    // A file that was renamed keeps its model, and with that its undo history and the focus.
    const [name] = [...texts].find(([to, text]) => text === tab.text && !tabs.has(to)) ?? [];
    if (isSameWorkspace && name !== undefined) tabs.set((tab.name = name), tab);
    else tab.model.dispose();
  }

  for (const [name, text] of texts) {
    if (typeof text !== 'string') continue;
    const tab = tabs.get(name) ?? openTab(name, text);
    tabs.set(name, tab);
    contents.set(tab.model, { file: name });
    editor.setModelLanguage(tab.model, languageOf(name));
    if (tab.text === text) continue;
    tab.text = text;
    syncing = true;
    tab.model.pushStackElement();
    tab.model.pushEditOperations(
      null,
      [{ range: tab.model.getFullModelRange(), text }],
      () => null,
    );
    tab.model.pushStackElement();
    syncing = false;
  }
}

function toMonaco(model: editor.ITextModel, marker: Marker): editor.IMarkerData {
  const start = model.validatePosition({ lineNumber: marker.line, column: marker.column ?? 1 });
  const wordEnd = model.getWordAtPosition(start)?.endColumn ?? 0;
  return {
    severity: severities[marker.severity],
    message: marker.message,
    startLineNumber: start.lineNumber,
    endLineNumber: start.lineNumber,
    startColumn: start.column,
    endColumn: marker.column
      ? Math.max(wordEnd, start.column + 1)
      : model.getLineMaxColumn(start.lineNumber),
  };
}

function showMarkers(): void {
  const diagnostics = (run.value?.trace.diagnostics ?? []).flatMap((diagnostic): Marker[] => {
    const { file, line, column, notes, unsupported, repeats = [] } = diagnostic;
    if (line === null) return [];
    const severity = unsupported ? 'note' : diagnostic.severity;
    const message = [diagnostic.message, ...notes].join('\n');
    const places = [{ file, line, column: column ?? undefined }, ...repeats];
    return places.map((place) => ({ ...place, severity, message }));
  });
  const all = [...diagnostics, ...Object.values(markers.value).flat()];
  for (const [name, { model }] of tabs) {
    const own = untracked(() => all.filter((marker) => tabOf(marker) === name));
    editor.setModelMarkers(
      model,
      'dxstep',
      own.map((marker) => toMonaco(model, marker)),
    );
  }
}

function listen(view: editor.IStandaloneCodeEditor): void {
  forwardClicks(view);
  view.onDidChangeCursorPosition(({ position: { lineNumber: line } }) => {
    const [file, last] = [activeFile.peek(), sourceCursor.peek()];
    if (!view.hasTextFocus() || (last?.file === file && last.line === line)) return;
    batch(() => {
      sourceCursor.value = { file, line };
      irCursor.value = undefined;
    });
  });
  view.onDidPaste(({ range }) => {
    const tab = tabs.get(activeFile.peek());
    if (!tab?.model.getFullModelRange().equalsRange(range)) return;
    const undo = pasteOver();
    if (undo) tab.paste = { version: tab.model.getAlternativeVersionId(), undo };
  });
  // Tab indents, so Escape gives the keyboard a way out. It also closes the completions, so typing on undoes that.
  view.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift)
      view.updateOptions({ tabFocusMode: keyCode === KeyCode.Escape });
  });
  view.onDidBlurEditorText(() => view.updateOptions({ tabFocusMode: false }));
}

export function mountSource(element: HTMLElement): void {
  const view = editor.create(element, {
    ...commonOptions,
    model: null,
    // Enter always starts a line, so a new name is never taken for a known one. Tab completes.
    acceptSuggestionOnEnter: 'off',
    wordBasedSuggestions: 'off',
    ariaLabel: 'Source. Press Escape, then Tab, to leave.',
  });
  const lit = view.createDecorationsCollection();
  listen(view);

  let shown: Tab | undefined;
  effect(() => view.updateOptions(fontOptions.value));
  effect(() => {
    syncTabs();
    const tab = tabs.get(activeFile.value);
    if (tab === shown) return;
    if (shown) shown.viewState = view.saveViewState();
    view.setModel(tab?.model ?? null);
    view.restoreViewState(tab?.viewState ?? null);
    shown = tab;
    // A project's file has no model until it is shown.
    untracked(showMarkers);
  });
  effect(showMarkers);
  effect(() => {
    const lines = currentHighlights.value.flatMap(({ source = [] }) => source);
    const here = lines.filter((line) => tabOf(line) === activeFile.value);
    const notes = currentHighlights.value
      .flatMap(({ sourceNotes = [] }) => sourceNotes)
      .filter((note) => tabOf(note) === activeFile.value)
      .map(({ line, text }) => noteAfter(line, text));
    lit.set([...litLines(here.map(({ line }) => line)), ...notes]);
  });
  onReveal(({ source: [first] = [] }) => {
    const name = first && tabOf(first);
    if (!first || name === undefined) return;
    activeFile.value = name;
    queueMicrotask(() => view.revealLineInCenterIfOutsideViewport(first.line));
  });
  effect(() => {
    const target = sourceTarget.value;
    if (!target) return;
    // After the tab and, in a narrow window, the view have been switched.
    requestAnimationFrame(() => {
      view.setPosition({ lineNumber: target.line, column: target.column });
      view.revealLineInCenterIfOutsideViewport(target.line);
      view.focus();
    });
  });
}
