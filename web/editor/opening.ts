// Where a diff opens: at its first change inside a function, and not in the module's header.

import { editor } from 'monaco-editor/editor';
import { folding, isInFunction } from './first-rows.ts';

/** The line of the new text that stands just above the first such change, or else above the first of all. */
function findAnchor(view: editor.IStandaloneDiffEditor): number {
  const { original, modified } = view.getModel() ?? {};
  const [old = [], now = []] = [original, modified].map((model) => model?.getLinesContent());
  const changes = view.getLineChanges() ?? [];
  if (changes.length === 0) return now.findIndex(isInFunction);
  // A side that a change has no lines of ends at 0, and starts at the line above.
  const above = (change: editor.ILineChange): number =>
    change.modifiedStartLineNumber - (change.modifiedEndLineNumber > 0 ? 1 : 0);
  for (const change of changes) {
    const added = now.slice(above(change), change.modifiedEndLineNumber).findIndex(isInFunction);
    const removed = old.slice(change.originalStartLineNumber - 1, change.originalEndLineNumber);
    if (removed.some(isInFunction)) return above(change);
    if (added >= 0) return above(change) + added;
  }
  return changes[0] ? above(changes[0]) : 0;
}

function scrollToLine(side: editor.ICodeEditor, line: number): number {
  const top = side.getTopForLineNumber(line);
  const context = (folding.contextLineCount - 1) * side.getOption(editor.EditorOption.lineHeight);
  // What is near the top anyway leaves the header in sight.
  side.setScrollTop(top < side.getLayoutInfo().height / 3 ? 0 : top - context);
  return side.getScrollTop();
}

const settlingMs = 1000;

export function openAt(view: editor.IStandaloneDiffEditor, wanted = findAnchor(view)): void {
  const [side, line] = [view.getModifiedEditor(), Math.max(wanted, 1)];
  const model = side.getModel();
  let top = scrollToLine(side, line);
  // Monaco aligns the two sides a moment later, which moves the line.
  const listener = side.onDidContentSizeChange(() => {
    if (side.getModel() === model && side.getScrollTop() === top) top = scrollToLine(side, line);
  });
  setTimeout(() => listener.dispose(), settlingMs);
}
