// The inline diff draws deleted lines as bare markup between those of the new text. This gives them the
// lights, hovers and clicks that Monaco gives to other lines.

import { effect, type ReadonlySignal } from '@preact/signals';
import type { editor, IPosition } from 'monaco-editor/editor';
import { clickAt, hoversAt, placeAt } from './places.ts';
import { hideTip, offerTip } from './Tip.tsx';

/** Each row on the screen, with the place in the old text at which it starts. A long line has several. */
function rowsOf(view: editor.IStandaloneDiffEditor): Map<Element, IPosition> {
  const rows = new Map<Element, IPosition>();
  const model = view.getOriginalEditor().getModel();
  const blocks = view.getContainerDomNode().querySelectorAll('.view-zones > .line-delete');
  const changes = view.getLineChanges()?.filter((change) => change.originalEndLineNumber > 0);
  changes?.forEach(({ originalStartLineNumber, originalEndLineNumber }, index) => {
    let [lineNumber, column] = [originalStartLineNumber, 1];
    for (const row of blocks[index]?.children ?? []) {
      // While the model is being replaced, the changes are still those of the last one.
      if (!model || lineNumber > Math.min(originalEndLineNumber, model.getLineCount())) break;
      rows.set(row, { lineNumber, column });
      column += row.textContent.length;
      if (column > model.getLineLength(lineNumber)) [lineNumber, column] = [lineNumber + 1, 1];
    }
  });
  return rows;
}

function positionOf(view: editor.IStandaloneDiffEditor, event: MouseEvent): IPosition | undefined {
  const row = event.target instanceof Element && event.target.closest('.line-delete > *');
  const start = row && rowsOf(view).get(row);
  if (!start) return undefined;
  // The font has one width.
  const { left = 0, width = 0 } = row.firstElementChild?.getBoundingClientRect() ?? {};
  const part = (event.clientX - left) / width;
  if (!(part < 1)) return undefined;
  return { ...start, column: start.column + Math.floor(part * row.textContent.length) };
}

/** `lit` holds lines of the old side's model. */
export function connectDeletedLines(
  view: editor.IStandaloneDiffEditor,
  lit: ReadonlySignal<number[]>,
): void {
  const [element, old] = [view.getContainerDomNode(), view.getOriginalEditor()];
  const light = (): void => {
    const lines = new Set(lit.value);
    for (const [row, { lineNumber }] of rowsOf(view))
      row.classList.toggle('lit-line', lines.has(lineNumber));
  };
  effect(light);
  view.getModifiedEditor().onDidChangeViewZones(light);

  element.addEventListener('click', (event) => {
    const position = getSelection()?.type !== 'Range' && positionOf(view, event);
    if (!position) return;
    old.setPosition(position, 'mouse');
    clickAt(old.getModel(), position);
  });

  element.addEventListener('mouseleave', hideTip);
  view.getModifiedEditor().onDidScrollChange(hideTip);
  view.onDidChangeModel(hideTip);
  element.addEventListener('mousemove', (event) =>
    offerTip(event, async (signal) => {
      const position = positionOf(view, event);
      const place = position && placeAt(old.getModel(), position);
      return place ? hoversAt(place, signal) : [];
    }),
  );
}
