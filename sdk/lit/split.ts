// The parts of a file that `split-file` would write. Each begins with a line such as `//--- name`.

import { ScriptError } from './errors.ts';

export interface Part {
  name: string;
  content: string;
  /** The line of the whole file that is the part's first, from 1. */
  line: number;
}

/** Empty if the text has no separator. Throws a ScriptError for a bad or repeated name. */
export function splitFile(text: string): Part[] {
  const parts = new Map<string, Part>();
  let current: Part | undefined;
  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    const name = /^(?:\/\/|[^\n])--- ([^\r\n]*)/.exec(line)?.[1];
    if (name === undefined) {
      if (current) current.content += line;
      continue;
    }
    if (name === '' || name !== name.trim()) {
      throw new ScriptError(`line ${index + 1}: a part needs a name with no space around it`);
    }
    if (parts.has(name)) throw new ScriptError(`line ${index + 1}: there are two parts '${name}'`);
    parts.set(name, (current = { name, content: '', line: index + 2 }));
  }
  return [...parts.values()];
}
