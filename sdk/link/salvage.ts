// Reads the sound beginning of JSON that is cut short or turns to noise.

import { linkLimits } from './state.ts';

export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Ends the open string, or else goes back to the last whole value, and closes the brackets. */
function parseBeginning(text: string): unknown {
  let closers = '';
  let whole = { end: 0, closers };
  let inString = false;
  let end = 0;
  while (end < text.length && closers.length <= linkLimits.depth) {
    const char = text[end];
    const width = char !== '\\' ? 1 : text[end + 1] === 'u' ? 6 : 2;
    if (end + width > text.length) break;
    if (char === '"') inString = !inString;
    else if (!inString) {
      if (char === '{' || char === '[') closers = (char === '{' ? '}' : ']') + closers;
      else if (char === ',' || char === '}' || char === ']') {
        whole = { end, closers };
        if (char !== ',') closers = closers.slice(1);
      }
    }
    end += width;
  }
  return (
    tryParse(text.slice(0, end) + (inString ? '"' : '') + closers) ??
    tryParse(text.slice(0, whole.end) + whole.closers)
  );
}

export function salvageJson(text: string): unknown {
  let best = parseBeginning(text);
  if (best !== undefined) return best;
  // Bisect for where the noise begins, to about a thousandth of the text.
  let [good, bad] = [0, text.length];
  for (let round = 0; round < 10; round++) {
    const middle = Math.floor((good + bad) / 2);
    const value = parseBeginning(text.slice(0, middle));
    if (value === undefined) bad = middle;
    else [good, best] = [middle, value];
  }
  return best;
}
