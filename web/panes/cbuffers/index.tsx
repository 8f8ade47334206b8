// The layout of each buffer at the selected step.

import type { VNode } from 'preact';
import { layoutsOf } from '../../../sdk/browser.ts';
import { StepTables } from '../bindings/StepTables.tsx';
import type { Pane } from '../pane.ts';
import { isTrivial, LayoutTitle, LayoutView } from './Layout.tsx';

function CBuffers(): VNode {
  return (
    <StepTables>
      {(tables) => {
        const all = layoutsOf(tables).filter((layout) => !isTrivial(layout));
        if (all.length === 0)
          return <p class="empty">There is no cbuffer, and no buffer of structs, at this step.</p>;
        return all.map((layout, index) => (
          <section key={index} data-cbuffer={layout.buffer.name}>
            <LayoutTitle layout={layout} />
            <LayoutView layout={layout} showsLoads />
          </section>
        ));
      }}
    </StepTables>
  );
}

export default {
  id: 'cbuffers',
  title: 'Layouts',
  component: CBuffers,
} satisfies Pane;
