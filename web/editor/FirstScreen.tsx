// A screen of a diff or a file as plain markup, which stands in while Monaco downloads or works on a long text.

import type { CSSProperties, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { diffRows, openingRow, rowsFrom, type Line, type Row } from './first-rows.ts';
import { exactLine, placeIn, type Side } from './side.ts';
import { sideBySide, type Sides } from './sides.ts';
import { llvmTokens } from './llvm.ts';
import { editorCode } from './load.ts';
import { fontOptions, tokenColors } from './look.ts';
import { scrolled, sketched } from './shown.ts';
import { hideTip, offerTip } from './Tip.tsx';

// A container's bytes are one line of many thousands of characters.
const mostCharacters = 2000;

function Code({ line, side, mark }: { line?: Line; side: Side; mark: string }): VNode {
  const lineText = line?.text.slice(0, mostCharacters) ?? '';
  const tokens = llvmTokens(lineText);
  const onMouseMove = (event: MouseEvent): void => {
    const at = [...(event.currentTarget as Element).children].indexOf(event.target as Element);
    const column = tokens.slice(0, at).reduce((sum, { text }) => sum + text.length, 1);
    const word = tokens[at]?.text.trim();
    const place = line && word && placeIn(side, line.number, { column, lineText, word });
    offerTip(event, async (signal) => (place ? (await editorCode).hoversAt(place, signal) : []));
  };
  return (
    <div class="first-code" data-mark={line ? mark : ''} onMouseMove={onMouseMove}>
      {tokens.map(({ text, token }) => (
        <span style={`color: light-dark(${tokenColors[token].join()})`}>{text}</span>
      ))}
    </div>
  );
}

function LineNumber({ line, side }: { line?: Line; side: Side }): VNode {
  return <div class="first-number">{(line && exactLine(side, line.number)) || ''}</div>;
}

function DiffRow({ row, paired, sides }: { row: Row; paired: boolean; sides: Sides }): VNode {
  if ('hidden' in row) return <div class="first-fold">{row.hidden} hidden lines</div>;
  const { changed, before, after } = row;
  const old = <Code line={before} side={sides.before} mark={changed ? '−' : ''} />;
  return (
    <>
      <LineNumber line={before} side={sides.before} />
      {paired && old}
      <LineNumber line={after} side={sides.after} />
      {paired || after ? <Code line={after} side={sides.after} mark={changed ? '+' : ''} /> : old}
    </>
  );
}

export interface Size {
  width: number;
  height: number;
}

/** Somewhat more rows and columns than fit. */
function measure({ width, height }: Size): {
  rows: number;
  columns: number;
  rowHeight: number;
  style: CSSProperties;
} {
  const { fontSize, lineHeight } = fontOptions.value;
  const rowHeight = Math.round(fontSize * lineHeight);
  return {
    rows: Math.ceil(height / rowHeight),
    columns: width / (fontSize * 0.55),
    rowHeight,
    style: { fontSize: `${fontSize}px`, lineHeight: `${rowHeight}px` },
  };
}

function DiffScreen({ sides, ...size }: Size & { sides: Sides }): VNode {
  const { rows, columns, rowHeight, style } = measure(size);
  const paired = sideBySide.value && !sides.same;
  const all = useMemo(
    () => diffRows(sides.before.text, sides.edits ?? [], paired),
    [sides, paired],
  );
  const start = scrolled.value?.row ?? openingRow(all, rows);
  const onWheel = ({ deltaY }: WheelEvent): void => {
    const from = scrolled.peek()?.row ?? start;
    const row = Math.max(Math.min(from + deltaY / rowHeight, all.length - rows / 2), 0);
    const above = all.findLast((each, at) => at <= row && 'after' in each && each.after);
    hideTip();
    scrolled.value = { sides, row, line: (above && 'after' in above && above.after?.number) || 1 };
  };
  return (
    <div
      class="first-screen"
      data-layout={paired ? 'paired' : 'inline'}
      data-step={sides.id}
      style={style}
      onWheel={onWheel}
      onMouseLeave={hideTip}
      aria-hidden
    >
      {rowsFrom(all, Math.floor(start), { rows, columns: paired ? columns / 2 : columns }).map(
        (row) => (
          <DiffRow row={row} paired={paired} sides={sides} />
        ),
      )}
    </div>
  );
}

export function FirstScreen(size: Size): VNode | null {
  return sketched.value ? <DiffScreen {...size} sides={sketched.value} /> : null;
}

export function FirstLines({ text, ...size }: Size & { text: string }): VNode {
  const { rows, style } = measure(size);
  return (
    <div class="first-screen" data-layout="file" style={style} aria-hidden>
      {text.split(/\r?\n/, rows).map((line, index) => (
        <>
          <div class="first-number">{index + 1}</div>
          <div class="first-code">{line.slice(0, mostCharacters)}</div>
        </>
      ))}
    </div>
  );
}
