// What a pane is. Each folder here whose index.tsx default-exports a Pane (or a list of them) is shown.

import type { ComponentType } from 'preact';
import type { Run } from '../../sdk/browser.ts';
import type { PaneId } from '../state/index.ts';

export interface PaneProps {
  /** The last finished run. The selected step and its tables are in state/index.ts. */
  run: Run;
}

export interface Pane {
  /** By convention the folder's name. Its place in state/panes.ts says where the pane is offered. */
  id: PaneId;
  title: string;
  /** A pane that does not apply is hidden. This may read signals. */
  available?: (run: Run) => boolean;
  /** Where it is available, it is the pane on show until the user chooses another. */
  leads?: boolean;
  /**
   * Mounted only while in sight, in a padded box that scrolls, under its title (an h2, so start at h3).
   * The box is about 1000 by 300 px on a laptop and 360 px wide on a phone; use `@container` queries.
   */
  component: ComponentType<PaneProps>;
}
