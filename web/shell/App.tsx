// The page: source, passes and diff side by side with the panes beneath, or one at a time in a narrow window.

import type { VNode } from 'preact';
import { view } from '../session/modes.ts';
import { preference } from '../session/storage.ts';
import { SourceView } from '../source/SourceView.tsx';
import { PassList } from '../steps/PassList.tsx';
import { StepView } from '../steps/StepView.tsx';
import { Banners } from './Banners.tsx';
import { enlarged, Inspector } from './Inspector.tsx';
import { Splitter } from './Splitter.tsx';
import { TopBar } from './TopBar.tsx';

const sourceWidth = preference('source-width', 29);
const passesWidth = preference('passes-width', 20);
const panesHeight = preference('panes-height', 33);

const views = { source: 'Source', passes: 'Passes', result: 'Result' };

export function App(): VNode {
  const sizes = {
    '--source-width': `${sourceWidth.value}%`,
    '--passes-width': `${passesWidth.value}%`,
    '--panes-height': `${panesHeight.value}%`,
  };
  return (
    <>
      <TopBar />
      <Banners />
      <nav class="views tabs" aria-label="Views">
        {(Object.keys(views) as (keyof typeof views)[]).map((name) => (
          <button
            key={name}
            type="button"
            class="tab"
            aria-current={view.value === name}
            onClick={() => (view.value = name)}
          >
            {views[name]}
          </button>
        ))}
      </nav>
      <main class={enlarged.value ? 'is-enlarged' : ''} data-view={view.value} style={sizes}>
        <SourceView />
        <Splitter name="source" label="Width of the source" size={sourceWidth} />
        <PassList />
        <Splitter name="passes" label="Width of the pass list" size={passesWidth} />
        <StepView />
        <Splitter name="panes" label="Height of the panes" size={panesHeight} flat />
        <Inspector />
      </main>
    </>
  );
}
