// A button that opens a popover beneath it. The browser closes that on Escape or a click outside.

import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

interface Props {
  label: string;
  /** What the button shows, if not its label. */
  face?: ComponentChildren;
  class?: string;
  /** Mounted only while open. A click on a `.menu-item` closes it. */
  children: ComponentChildren;
}

export function Menu({ label, face, class: className = 'button quiet', children }: Props): VNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [anchor, setAnchor] = useState<DOMRect>();
  const place = anchor && {
    '--top': `${anchor.bottom + 4}px`,
    '--left': `${anchor.left}px`,
  };
  return (
    <>
      <button
        ref={button}
        type="button"
        class={className}
        popovertarget={id}
        aria-label={label}
        title={face ? label : undefined}
      >
        {face ?? label}
      </button>
      <div
        id={id}
        class="menu"
        popover="auto"
        role="group"
        aria-label={label}
        style={place}
        onBeforeToggle={({ newState }) =>
          setAnchor(newState === 'open' ? button.current?.getBoundingClientRect() : undefined)
        }
        onClick={({ target, currentTarget }) => {
          if (target instanceof Element && target.closest('.menu-item'))
            currentTarget.hidePopover();
        }}
      >
        {anchor && children}
      </div>
    </>
  );
}

interface ItemProps {
  onClick: () => void;
  note?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

export function MenuItem({ onClick, note, disabled, children }: ItemProps): VNode {
  return (
    <button type="button" class="menu-item" disabled={disabled} onClick={onClick}>
      <span>{children}</span>
      {note && <small class="muted">{note}</small>}
    </button>
  );
}
