// The page: the source beside either the result, or the passes, the diff and the panes. A narrow window shows one at a time.

import type { VNode } from 'preact';
import { page } from '../lesson/state.ts';
import { presenting, view } from '../session/modes.ts';
import { preference } from '../session/storage.ts';
import { SourceView } from '../source/SourceView.tsx';
import { PassList } from '../steps/PassList.tsx';
import { StepView } from '../steps/StepView.tsx';
import { activity } from './activity.ts';
import { Banners } from './Banners.tsx';
import { enlarged, Inspector } from './Inspector.tsx';
import { MilestoneBar } from './MilestoneBar.tsx';
import { tablesUp } from './presenting.ts';
import { Splitter } from './Splitter.tsx';
import { TopBar } from './TopBar.tsx';
import { Welcome } from './Welcome.tsx';

const sourceWidth = preference('source-width', 29);
const passesWidth = preference('passes-width', 20);
const panesHeight = preference('panes-height', 33);

export function App(): VNode {
  const sizes = {
    '--source-width': `${sourceWidth.value}%`,
    '--passes-width': `${passesWidth.value}%`,
    '--panes-height': `${panesHeight.value}%`,
  };
  const panes = presenting.value ? tablesUp.value && 'has-tables' : enlarged.value && 'is-enlarged';
  const hasSteps = activity.value !== 'result';
  return (
    <>
      <TopBar />
      <Welcome />
      <Banners />
      <main
        class={panes || undefined}
        data-activity={activity.value}
        data-view={view.value}
        style={sizes}
      >
        <SourceView />
        <Splitter name="source" label="Width of the source" size={sourceWidth} />
        <PassList />
        <Splitter name="passes" label="Width of the pass list" size={passesWidth} />
        <StepView inSight={hasSteps} />
        <Splitter name="panes" label="Height of the panes" size={panesHeight} flat />
        <Inspector />
      </main>
      {presenting.value && hasSteps && !page.value && <MilestoneBar />}
    </>
  );
}
