// The diff editor: shows the two sides that sides.ts chooses.

import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { editor } from 'monaco-editor/editor';
import { dark } from '../session/modes.ts';
import { irCursor, sourceCursor, type Highlight } from '../state/index.ts';
import { folding } from './first-rows.ts';
import { exactLine, exactText, linesShowing, type Side } from './side.ts';
import {
  folded,
  focusedFunction,
  sideBySide,
  sides,
  sidesAreCurrent,
  type Sides,
} from './sides.ts';
import { connectDeletedLines } from './deleted.ts';
import { currentHighlights, onReveal } from './highlights.ts';
import { fontOptions } from './look.ts';
import { commonOptions, litLines, noteAfter } from './monaco.ts';
import { openAt } from './opening.ts';
import { contents, forwardClicks, placeAt } from './places.ts';
import { isLong, scrolled, shown, sketched } from './shown.ts';

const pauseMs = 200;

// Monaco forgets these at each update of the options.
const labels = { originalAriaLabel: 'IR before the step', modifiedAriaLabel: 'IR after the step' };

function modelOf(side: Side): editor.ITextModel {
  const model = editor.createModel(side.text.replace(/\n$/, ''), 'llvm');
  contents.set(model, side);
  // Colours the lines up to this one now. Monaco would wait until idle, and each step would flash plain.
  editor.colorizeModelLine(model, Math.min(model.getLineCount(), 1000));
  return model;
}

function show(
  view: editor.IStandaloneDiffEditor,
  next: Sides,
  diff: editor.IDiffEditorViewModel,
): void {
  const last = shown.peek();
  const sameView = last?.id === next.id && !last.after.exactLines === !next.after.exactLines;
  const scrollTop = view.getModifiedEditor().getScrollTop();
  // A covered editor has not followed its box, and would lose its place on catching up.
  view.layout();
  view.setModel(diff);
  for (const [part, side] of [
    [view.getOriginalEditor(), next.before],
    [view.getModifiedEditor(), next.after],
  ] as const) {
    part.updateOptions({ lineNumbers: (line) => String(exactLine(side, line) || '') });
  }
  // While the user types, the diff of the same step stays where they scrolled it.
  if (sameView) view.getModifiedEditor().setScrollTop(scrollTop);
  else openAt(view, scrolled.peek()?.line);
  shown.value = next;
}

/** One diff is worked out at a time, so holding a key down skips those that are already stale. */
function followSides(view: editor.IStandaloneDiffEditor): void {
  const busy = signal(false);
  const pausedAt = signal<Sides | undefined>(undefined);
  effect(() => {
    // Monaco's work would get in the way of scrolling.
    const next = scrolled.value?.sides ?? sketched.value;
    const timer = setTimeout(() => (pausedAt.value = next), pauseMs);
    return () => clearTimeout(timer);
  });

  let shownDark: boolean | undefined;
  let disposeShown: (() => void) | undefined;
  effect(() => {
    const next = sides.value;
    // Removed lines keep the colours of the theme that they were drawn in.
    const isDark = dark.value;
    if (!next || busy.value || (next === shown.peek() && isDark === shownDark)) return;
    if (next === sketched.value && isLong(next) && next !== pausedAt.value) return;
    busy.value = true;
    const [original, modified] = [modelOf(next.before), modelOf(next.after)];
    const diff = view.createViewModel({ original, modified });
    const dispose = (): void => [diff, original, modified].forEach((part) => part.dispose());
    void diff.waitForDiff().then(() => {
      if (sides.peek() === next) {
        show(view, next, diff);
        shownDark = isDark;
        disposeShown?.();
        disposeShown = dispose;
      } else dispose();
      busy.value = false;
    });
  });
}

/** Lines that are copied are always exact IR. A part of one line is copied as it is shown. */
function copyExactly(view: editor.ICodeEditor, which: 'before' | 'after'): void {
  view.getContainerDomNode().addEventListener('copy', (event) => {
    const [side, range, model] = [shown.peek()?.[which], view.getSelection(), view.getModel()];
    if (!side?.exactLines || !range || !model || !view.hasTextFocus()) return;
    const { startLineNumber: first, endLineNumber: end, endColumn } = range;
    const [part, line] = [model.getValueInRange(range), model.getLineContent(first)];
    if (first === end && part !== '' && part.trim() !== line.trim()) return;
    const last = endColumn === 1 && end > first ? end - 1 : end;
    event.clipboardData?.clearData();
    event.clipboardData?.setData('text/plain', exactText(side, first, last));
    event.preventDefault();
  });
}

/** Returns the lines of the side's model that are lit. */
function connect(
  view: editor.ICodeEditor,
  which: 'before' | 'after',
  linesOf: (highlight: Highlight) => number[],
): ReadonlySignal<number[]> {
  const decorations = view.createDecorationsCollection();
  const upToDate = (): boolean =>
    shown.value !== undefined && shown.value === sides.value && sidesAreCurrent.value;
  const inModel = (lines: number[]): number[] =>
    shown.value ? linesShowing(shown.value[which], lines) : [];

  forwardClicks(view);
  copyExactly(view, which);
  view.onDidChangeCursorPosition(({ position, source }) => {
    const place = placeAt(view.getModel(), position);
    if (!['mouse', 'keyboard'].includes(source) || place?.in !== 'ir') return;
    if (place.run !== shown.peek()?.after.run) return;
    batch(() => {
      irCursor.value = { step: place.step, line: place.line };
      sourceCursor.value = undefined;
    });
  });
  const lit = computed(() => (upToDate() ? inModel(currentHighlights.value.flatMap(linesOf)) : []));
  effect(() => {
    const all = which === 'after' && upToDate() ? currentHighlights.value : [];
    const notes = all
      .flatMap(({ irNotes = [] }) => [...irNotes])
      .flatMap(([line, text]) => inModel([line]).map((at) => noteAfter(at, text)));
    decorations.set([...litLines(lit.value), ...notes]);
  });

  const reveal = (highlight: Highlight): void => {
    const lines = linesOf(highlight);
    const [first] = inModel(lines);
    if (first === undefined) {
      if (lines.length === 0 || focusedFunction.value === '') return;
      focusedFunction.value = '';
      const stop = effect(() => {
        if (!upToDate()) return;
        queueMicrotask(() => {
          stop();
          reveal(highlight);
        });
      });
      return;
    }
    // Monaco unfolds the stretch that holds the cursor.
    for (const lineNumber of inModel(lines).slice(0, 20).reverse()) {
      view.setPosition({ lineNumber, column: 1 });
    }
    const last = inModel(lines).at(-1) ?? first;
    const span = view.getBottomForLineNumber(last) - view.getTopForLineNumber(first);
    view.revealLinesInCenterIfOutsideViewport(
      first,
      span < view.getLayoutInfo().height ? last : first,
    );
  };
  onReveal(reveal, upToDate);
  return lit;
}

export function mountDiff(element: HTMLElement): void {
  const view = editor.createDiffEditor(element, {
    ...commonOptions,
    ...labels,
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 16,
    readOnly: true,
    domReadOnly: true,
    tabFocusMode: true,
    glyphMargin: false,
    matchBrackets: 'never',
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderMarginRevertIcon: false,
    renderGutterMenu: false,
    useInlineViewWhenSpaceIsLimited: false,
    maxComputationTime: 1000,
  });
  effect(() => {
    const paired = sideBySide.value && !shown.value?.same;
    view.updateOptions({
      ...fontOptions.value,
      ...labels,
      renderSideBySide: paired,
      hideUnchangedRegions: { enabled: folded.value, ...folding },
    });
    // Monaco stops the old side from wrapping when it is inline, and never undoes that.
    if (paired) view.getOriginalEditor().updateOptions({ wordWrapOverride2: 'inherit' });
  });
  // Each step's header has another height, and a covered editor need not follow it.
  const inSight = computed(() => !sketched.value);
  effect(() => view.updateOptions({ ...labels, automaticLayout: inSight.value }));
  followSides(view);
  effect(() => {
    if (!shown.value) return;
    element.dataset.shown = shown.value.id;
    element.dataset.form = shown.value.after.exactLines ? 'plain' : 'exact';
  });
  connect(view.getModifiedEditor(), 'after', ({ ir = [] }) => ir);
  const oldLit = connect(view.getOriginalEditor(), 'before', ({ irBefore = [] }) => irBefore);
  connectDeletedLines(view, oldLit);
}
