// Paths in the checkout.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function packageProgram(name: string): string {
  return join(root, 'node_modules', '.bin', name);
}
