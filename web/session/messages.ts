// The message under the top bar, about whatever was last opened or replaced.

import { signal } from '@preact/signals';
import { messageOf } from '../state/index.ts';

export interface Message {
  kind: 'info' | 'warning' | 'error';
  text: string;
  /** The entry before in the history has what the message speaks of. */
  back?: boolean;
}

export const message = signal<Message | undefined>(undefined);

export function showError(error: unknown): void {
  message.value = { kind: 'error', text: messageOf(error) };
}
