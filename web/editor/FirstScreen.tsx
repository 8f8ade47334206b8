// The top of a diff or a file as plain markup, which stands in while Monaco downloads or works on a long text.

import type { CSSProperties, VNode } from 'preact';
import { firstRows, type Line, type Row } from './first-rows.ts';
import { exactLine, type Side } from './side.ts';
import { sideBySide, type Sides } from './sides.ts';
import { llvmTokens } from './llvm.ts';
import { fontOptions, tokenColors } from './look.ts';
import { sketched } from './shown.ts';

// A container's bytes are one line of many thousands of characters.
const mostCharacters = 2000;

function Code({ line, mark }: { line?: Line; mark: string }): VNode {
  const text = line?.text.slice(0, mostCharacters) ?? '';
  return (
    <div class="first-code" data-mark={line ? mark : ''}>
      {llvmTokens(text).map(({ text, token }) =>
        token === '' || token === 'variable' ? (
          text
        ) : (
          <span style={`color: light-dark(${tokenColors[token].join()})`}>{text}</span>
        ),
      )}
    </div>
  );
}

function LineNumber({ line, side }: { line?: Line; side: Side }): VNode {
  return <div class="first-number">{(line && exactLine(side, line.number)) || ''}</div>;
}

function DiffRow({ row, paired, sides }: { row: Row; paired: boolean; sides: Sides }): VNode {
  if ('hidden' in row) return <div class="first-fold">{row.hidden} hidden lines</div>;
  const { changed, before, after } = row;
  const old = <Code line={before} mark={changed ? '−' : ''} />;
  return (
    <>
      <LineNumber line={before} side={sides.before} />
      {paired && old}
      <LineNumber line={after} side={sides.after} />
      {paired || after ? <Code line={after} mark={changed ? '+' : ''} /> : old}
    </>
  );
}

export interface Size {
  width: number;
  height: number;
}

/** Somewhat more rows and columns than fit. */
function measure({ width, height }: Size): { rows: number; columns: number; style: CSSProperties } {
  const { fontSize, lineHeight } = fontOptions.value;
  const rowHeight = Math.round(fontSize * lineHeight);
  return {
    rows: Math.ceil(height / rowHeight),
    columns: width / (fontSize * 0.55),
    style: { fontSize: `${fontSize}px`, lineHeight: `${rowHeight}px` },
  };
}

export function FirstScreen(size: Size): VNode | null {
  const sides = sketched.value;
  if (!sides) return null;
  const { rows, columns, style } = measure(size);
  const paired = sideBySide.value && !sides.same;
  const room = { rows, columns: paired ? columns / 2 : columns };
  const layout = paired ? 'paired' : 'inline';
  return (
    <div class="first-screen" data-layout={layout} data-step={sides.id} style={style} aria-hidden>
      {firstRows(sides.before.text, sides.edits ?? [], paired, room).map((row) => (
        <DiffRow row={row} paired={paired} sides={sides} />
      ))}
    </div>
  );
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
