// The inputs, wave size and thread that the pane keeps in the link.

import { computed } from '@preact/signals';
import { runSettingsFromJson, type SavedRunSettings } from '../../../sdk/browser.ts';
import { extras, setExtra } from '../../state/index.ts';

export const saved = computed(() => runSettingsFromJson(extras.value.run));

export function save(change: SavedRunSettings): void {
  const next = { ...saved.peek(), ...change };
  setExtra('run', Object.values(next).some((value) => value !== undefined) ? next : undefined);
}
