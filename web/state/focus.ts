// What is pointed at: lit lines, the cursors and squiggles. Lines count from 1.

import { effect, signal } from '@preact/signals';
import type { Run, SourcePlace } from '../../sdk/browser.ts';
import { run } from './run.ts';
import { stepIndex } from './step.ts';
import { opened } from './workspace.ts';

export interface SourceLine {
  /** The name of a file tab; the compiled file if absent. */
  file?: string;
  line: number;
}

export interface Highlight {
  /** Lines of the text after the selected step. */
  ir?: number[];
  /** Lines of the text before it, for what the step removed. */
  irBefore?: number[];
  source?: SourceLine[];
  /** Values to show after lines of the IR, and of the source. */
  irNotes?: Map<number, string>;
  sourceNotes?: (SourceLine & { text: string })[];
  /** Unfold the first line and scroll to it. Use it for clicks, and not for hovers. */
  reveal?: boolean;
}

/** By owner. The editors show them only at the run and step where they were set. */
export const highlights = signal<Record<string, Highlight & { run?: Run; step: number }>>({});

/** Lights lines in place of those that `owner` lit before. To jump, call `selectStep` first. */
export function highlight(owner: string, lines: Highlight = {}): void {
  highlights.value = {
    ...highlights.peek(),
    [owner]: { ...lines, run: run.peek(), step: stepIndex.peek() },
  };
}

/** Where the user last put the cursor in the source. Unset once they move it in the IR. */
export const sourceCursor = signal<Required<SourceLine> | undefined>(undefined);

/** The same for the diff: `step` is the selected step on its new side, and the one before on its old side. */
export const irCursor = signal<{ step: number; line: number } | undefined>(undefined);

/** The source line whose instructions are lit, by either cursor. `reveal` is the side to scroll, once. */
export const chosenLine = signal<{ place: SourcePlace; reveal?: 'ir' | 'source' } | undefined>(
  undefined,
);

export interface Marker extends SourceLine {
  severity: 'error' | 'warning' | 'note';
  message: string;
  /** Without a column the whole line is marked. */
  column?: number;
}

/** Squiggles in the source editor, by owner. The run's diagnostics are there already. */
export const markers = signal<Record<string, Marker[]>>({});

export function setMarkers(owner: string, list: Marker[]): void {
  markers.value = { ...markers.peek(), [owner]: list };
}

effect(() => {
  if (!opened.value) return;
  sourceCursor.value = irCursor.value = chosenLine.value = undefined;
  markers.value = {};
});
