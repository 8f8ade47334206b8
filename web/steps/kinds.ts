// Which steps can be turned off, and which are folded away.

import type { Step } from '../../sdk/browser.ts';
import { preference } from '../session/storage.ts';

export const showUnused = preference('show-unused', false);

export function canTurnOff({ stage, required }: Step): boolean {
  return (stage === 'optimizer' || stage === 'backend') && !required;
}

export function isFolded({ unused, failed }: Step): boolean {
  return !showUnused.value && unused === true && !failed;
}
