// A small button, as in a notice.

import type { ComponentChildren, VNode } from 'preact';

interface Props {
  onClick: () => void;
  children: ComponentChildren;
}

export function Action({ onClick, children }: Props): VNode {
  return (
    <button type="button" class="button small" onClick={onClick}>
      {children}
    </button>
  );
}
