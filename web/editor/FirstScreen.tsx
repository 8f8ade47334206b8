// The top of a long diff as plain markup. Monaco's time grows with the module, and this stands in meanwhile.

import { editor } from 'monaco-editor/editor';
import type { VNode } from 'preact';
import { firstRows, type Line, type Row } from '../steps/first-rows.ts';
import { sideBySide, type Sides } from '../steps/sides.ts';
import { fontOptions, tokenColor } from './monaco.ts';

// A container's bytes are one line of many thousands of characters.
const mostCharacters = 2000;

function Code({ line, mark }: { line?: Line; mark: string }): VNode {
  const text = line?.text.slice(0, mostCharacters) ?? '';
  const [tokens = []] = editor.tokenize(text, 'llvm');
  return (
    <div class="first-code" data-mark={line ? mark : ''}>
      {tokens.map(({ offset, type }, index) => (
        <span style={{ color: tokenColor(type) }}>
          {text.slice(offset, tokens[index + 1]?.offset)}
        </span>
      ))}
    </div>
  );
}

function DiffRow({ row, paired }: { row: Row; paired: boolean }): VNode {
  if ('hidden' in row) return <div class="first-fold">{row.hidden} hidden lines</div>;
  const { changed, before, after } = row;
  const old = <Code line={before} mark={changed ? '−' : ''} />;
  return (
    <>
      <div class="first-number">{before?.number}</div>
      {paired && old}
      <div class="first-number">{after?.number}</div>
      {paired || after ? <Code line={after} mark={changed ? '+' : ''} /> : old}
    </>
  );
}

export function FirstScreen({ sides, height }: { sides: Sides; height: number }): VNode {
  const { fontSize, lineHeight } = fontOptions.value;
  const rowHeight = Math.round(fontSize * lineHeight);
  const paired = sideBySide.value && !sides.same;
  const edits = sides.edits ?? [];
  const rows = firstRows(sides.before.text, edits, paired, Math.ceil(height / rowHeight) || 1);
  return (
    <div
      class="first-screen"
      data-paired={paired}
      style={{ fontSize: `${fontSize}px`, lineHeight: `${rowHeight}px` }}
      aria-hidden
    >
      {rows.map((row) => (
        <DiffRow row={row} paired={paired} />
      ))}
    </div>
  );
}
