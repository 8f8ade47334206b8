// The parts of Monaco that the page uses, with its languages, themes and common options.

import { effect } from '@preact/signals';
import { editor, languages } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codeEditor/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/diffEditor/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/wordOperations/register';
import { BrowserClipboardService } from 'monaco-editor/platform/clipboard/browser/clipboardService';
import { dark } from '../session/modes.ts';
import { hlslConfiguration, hlslGrammar } from './hlsl.ts';
import { llvmConfiguration, llvmGrammar } from './llvm.ts';
import { tokenColors } from './look.ts';

self.MonacoEnvironment = { getWorker: (): Worker => new EditorWorker() };

// In Safari, Monaco would start a write to the clipboard at every click and key on the page, in case
// it has something to copy later. That cancels the write of a Copy button.
BrowserClipboardService.prototype.installWebKitWriteTextWorkaround = (): void => undefined;

for (const [id, configuration, grammar] of [
  ['hlsl', hlslConfiguration, hlslGrammar],
  ['llvm', llvmConfiguration, llvmGrammar],
] as const) {
  languages.register({ id });
  languages.setLanguageConfiguration(id, configuration);
  languages.setMonarchTokensProvider(id, grammar);
}

// Light, then dark.
const colors = {
  'editor.background': ['#ffffff', '#171b22'],
  'editorLineNumber.foreground': ['#5f687b', '#909bae'],
  'editorLineNumber.activeForeground': ['#1c2230', '#dfe4ec'],
  'editorLineNumber.dimmedForeground': ['#5f687b', '#909bae'],
  'editorHoverWidget.background': ['#ffffff', '#1e232c'],
  'editorWidget.background': ['#f5f6f9', '#1e232c'],
  'diffEditor.insertedLineBackground': ['#2fb5631c', '#2fb5631c'],
  'diffEditor.insertedTextBackground': ['#2fb56324', '#2fb56324'],
  'diffEditor.removedLineBackground': ['#f0505a18', '#f0505a1f'],
  'diffEditor.removedTextBackground': ['#f0505a20', '#f0505a2b'],
  'diffEditor.unchangedRegionBackground': ['#f5f6f9', '#1e232c'],
  'diffEditor.unchangedRegionForeground': ['#586174', '#9ba6b8'],
  'diffEditor.unchangedRegionShadow': ['#00000000', '#00000000'],
  'diffEditor.diagonalFill': ['#dde1e880', '#2c333f80'],
  'scrollbar.shadow': ['#00000000', '#00000000'],
} as const;

effect(() => {
  const side = dark.value ? 1 : 0;
  editor.defineTheme('dxstep', {
    base: dark.value ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(tokenColors).map(([token, pair]) => ({ token, foreground: pair[side] })),
    colors: Object.fromEntries(Object.entries(colors).map(([name, pair]) => [name, pair[side]])),
  });
  editor.setTheme('dxstep');
});

export const commonOptions: editor.IEditorOptions = {
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  renderLineHighlight: 'none',
  lineNumbersMinChars: 3,
  folding: false,
  fixedOverflowWidgets: true,
  overviewRulerBorder: false,
  overviewRulerLanes: 0,
  guides: { indentation: false },
  padding: { top: 8, bottom: 8 },
  scrollbar: {
    verticalScrollbarSize: 9,
    horizontalScrollbarSize: 9,
    alwaysConsumeMouseWheel: false,
  },
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

export function litLines(lines: number[]): editor.IModelDeltaDecoration[] {
  return lines.map((line) => ({
    range: { startLineNumber: line, startColumn: 1, endLineNumber: line, endColumn: 1 },
    options: { isWholeLine: true, className: 'lit-line', linesDecorationsClassName: 'lit-mark' },
  }));
}

/** Text after the end of a line, which is no part of the model. */
export function noteAfter(line: number, text: string): editor.IModelDeltaDecoration {
  const column = Number.MAX_SAFE_INTEGER;
  return {
    range: { startLineNumber: line, startColumn: column, endLineNumber: line, endColumn: column },
    options: {
      showIfCollapsed: true,
      after: { content: `  ${text.replace(/\s/g, ' ')}`, inlineClassName: 'line-note' },
    },
  };
}
