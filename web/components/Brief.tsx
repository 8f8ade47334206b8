// A text that takes one line until it is clicked.

import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

interface Props {
  class?: string;
  children: ComponentChildren;
}

export function Brief({ class: className = '', children }: Props): VNode | null {
  const [whole, setWhole] = useState(false);
  if (!children) return null;
  return (
    <button
      type="button"
      class={`brief ${className}`}
      aria-expanded={whole}
      onClick={() => setWhole(!whole)}
      onPointerEnter={({ currentTarget: line }) =>
        (line.title = line.scrollWidth > line.clientWidth ? line.innerText : '')
      }
    >
      {children}
    </button>
  );
}
