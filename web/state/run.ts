// The engine and the run on show. session/ fills these in; panes only read them.

import { signal } from '@preact/signals';
import type { Engine, Run } from '../../sdk/browser.ts';

/** Unset until it is downloaded, though a run may be on show by then: panes use `run.engine`. It does one job at a time, so a long job holds up the whole page. */
export const engine = signal<Engine | undefined>(undefined);

/** The last finished run. It stays on show while the next is under way. */
export const run = signal<Run | undefined>(undefined);

/** A newer run is waiting or under way. */
export const running = signal(false);
