// The inputs, wave size and thread that the pane keeps in the link.

import { computed } from '@preact/signals';
import { readSavedSettings, type SavedSettings } from '../../../sdk/browser.ts';
import { extras, setExtra } from '../../state/index.ts';

export const saved = computed(() => readSavedSettings(extras.value.run));

export function save(change: SavedSettings): void {
  const next = { ...saved.peek(), ...change };
  setExtra('run', Object.values(next).some((value) => value !== undefined) ? next : undefined);
}
