// The examples in examples/index.json.

import index from '../../examples/index.json';
import type { Workspace } from '../state/index.ts';

export interface Example {
  file: string;
  title: string;
  /** What to look at. */
  look: string;
  args: string[];
  step?: string;
  pane?: string;
}

const sources = import.meta.glob<string>('../../examples/*.{hlsl,ll}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const examples: Example[] = index;

export function exampleWorkspace({ file, args, step, pane }: Example): Workspace {
  return {
    files: [{ name: file, content: sources[`../../examples/${file}`] ?? '' }],
    args,
    step,
    pane,
    plain: true,
  };
}

/** The example that a workspace began as. */
export function exampleOf({ files }: Pick<Workspace, 'files'>): Example | undefined {
  return examples.find(({ file }) => file === files[0]?.name);
}
