// The switch between the three things that people come to do. A narrow window adds the source to it.

import type { VNode } from 'preact';
import { narrow, presenting, view } from '../session/modes.ts';
import { run, type Activity } from '../state/index.ts';
import { activity, chooseActivity, panesOf } from './activity.ts';
import { tablesUp } from './presenting.ts';

const choices: [Activity, title: string, purpose: string][] = [
  ['result', 'Result', 'What the shader compiles to'],
  ['steps', 'Steps', 'How it gets there, one pass at a time'],
  ['debug', 'Debug', 'Run it, compare two runs, change the pipeline, and report a bug'],
];

export function Activities(): VNode {
  const inSource = view.value === 'source' && narrow.value;
  return (
    <nav class="activities" aria-label="Views">
      <button
        type="button"
        class="narrow-only"
        aria-current={inSource}
        onClick={() => (view.value = 'source')}
      >
        Source
      </button>
      {choices.map(([name, title, purpose]) => {
        const panes = panesOf(name);
        return (
          <button
            key={name}
            type="button"
            title={purpose}
            data-panes={panes.map(({ id }) => id).join(' ')}
            disabled={run.value && panes.length === 0}
            aria-current={!inSource && name === activity.value}
            onClick={() => {
              chooseActivity(name);
              tablesUp.value = presenting.value && name === 'debug';
            }}
          >
            {title}
          </button>
        );
      })}
    </nav>
  );
}
