// A message in a tinted box, with room for buttons after it.

import type { ComponentChildren, VNode } from 'preact';

interface Props {
  kind?: 'info' | 'ok' | 'warning' | 'error' | 'ours';
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ kind = 'info', actions, children }: Props): VNode {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <div class="notice-text">{children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}
