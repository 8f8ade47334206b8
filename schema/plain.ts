// The plain form of one step's IR. Lines count from 1.

import type { Outline } from './lines.ts';

export interface PlainForm extends Outline {
  text: string;
  /** For each of its lines, the line of the exact text that it stands for, or 0. */
  exactLines: number[];
}
