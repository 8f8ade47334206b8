// A hover in the plain form shows the exact line.

import type { EditorProvider } from '../provider.ts';

// A container's bytes are one line of many thousands of characters.
const mostCharacters = 600;

export default {
  hover(place) {
    if (place.in !== 'ir' || !place.plain) return Promise.resolve([]);
    const line = place.run.ir(place.step).split('\n', place.line).at(-1) ?? '';
    const text = line.length > mostCharacters ? `${line.slice(0, mostCharacters)}…` : line;
    return Promise.resolve([{ title: 'Exact IR', text: text.trim() }]);
  },
} satisfies EditorProvider;
