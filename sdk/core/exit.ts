// The exit statuses of the command line, which lit's RUN lines see too.

import type { Status } from './trace.ts';

export const exitCode = { ok: 0, error: 1, usage: 2, crash: 3, limit: 3 } satisfies Record<
  Status | 'usage',
  number
>;
