// Follows which texts of a workspace the user typed, and tells when a change would lose one of them.

import type { LinkState } from '../../sdk/browser.ts';

/** Typing that takes away no more than this many characters at once is no loss: the user sees them go. */
const glance = 40;

function stringsIn(json: unknown): string[] {
  if (typeof json === 'string') return [json];
  const isNested = typeof json === 'object' && json !== null && !(json instanceof Uint8Array);
  return isNested ? Object.values(json).flatMap(stringsIn) : [];
}

/** Every text in the files, the options and what the panes keep. */
export function textsOf({ files, args, extras }: LinkState): string[] {
  return stringsIn([files.map(({ name, content }) => [name, content]), args, extras]);
}

/** Whether most of `old` is still there, at the two ends of `next`. */
function continues(old: string, next: string): boolean {
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return old.length - head - tail <= Math.max(glance, old.length / 2);
}

export interface Followed {
  /** The typed texts of the new state. */
  typed: string[];
  /** Those of the old state that are gone. One that only moved, as to the pinned run, is not. */
  lost: string[];
}

export function followTyped(
  typed: string[],
  [before, after]: [LinkState, LinkState],
  byTyping: boolean,
): Followed {
  const [old, now] = [textsOf(before), textsOf(after)];
  const fresh = byTyping ? now.filter((text) => !old.includes(text)) : [];
  const isLost = (text: string): boolean =>
    text !== '' &&
    !now.includes(text) &&
    !(byTyping && ['', ...fresh].some((next) => continues(text, next)));
  return {
    typed: [...typed.filter((text) => now.includes(text)), ...fresh],
    lost: typed.filter(isLost),
  };
}
