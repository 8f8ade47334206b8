// A message in a tinted box, with room for buttons after it.

import type { ComponentChildren, VNode } from 'preact';
import { Brief } from './Brief.tsx';

interface Props {
  kind?: 'info' | 'ok' | 'warning' | 'error' | 'ours';
  /** It takes one line until it is clicked. Its text may hold no link or button. */
  brief?: boolean;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ kind = 'info', brief, actions, children }: Props): VNode {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      {brief ? <Brief>{children}</Brief> : <div class="notice-text">{children}</div>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}
