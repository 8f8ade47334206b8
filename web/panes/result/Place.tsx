// Text that leads to a line of the source, if there is one.

import type { VNode } from 'preact';
import type { Declared } from '../../../sdk/browser.ts';
import { goToSource, tabOf } from '../../session/target.ts';

export function Place({ at: { file, line }, children }: { at: Declared; children: string }): VNode {
  if (!line || tabOf({ file, line }) === undefined) return <>{children}</>;
  return (
    <button
      type="button"
      class="link"
      title={`Go to line ${line}`}
      onClick={() => goToSource({ file, line })}
    >
      {children}
    </button>
  );
}
