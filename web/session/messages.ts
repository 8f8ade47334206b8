// The message under the top bar, about whatever was last opened.

import { signal } from '@preact/signals';

export const message = signal<{ kind: 'info' | 'warning' | 'error'; text: string } | undefined>(
  undefined,
);
