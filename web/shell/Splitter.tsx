// A gap between two cards that is dragged, or moved with the arrow keys, to resize them.

import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';

interface Props {
  name: string;
  label: string;
  /** As a percentage of the parent's width, or of its height if the splitter lies flat. */
  size: Signal<number>;
  flat?: boolean;
}

const [least, most] = [10, 75];

export function Splitter({ name, label, size, flat = false }: Props): VNode {
  const grow = (by: number): void => {
    size.value = Math.min(most, Math.max(least, size.value + by));
  };
  const keys: Record<string, number> = flat
    ? { ArrowUp: 2, ArrowDown: -2 }
    : { ArrowRight: 2, ArrowLeft: -2 };
  return (
    <div
      class={`splitter splitter-${name} wide-only`}
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={flat ? 'horizontal' : 'vertical'}
      aria-valuemin={least}
      aria-valuemax={most}
      aria-valuenow={Math.round(size.value)}
      onKeyDown={({ key }) => grow(keys[key] ?? 0)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        const parent = currentTarget.parentElement;
        if (!parent || !currentTarget.hasPointerCapture(pointerId)) return;
        const { x, y, width, height } = currentTarget.getBoundingClientRect();
        if (flat) grow(((y + height / 2 - clientY) / parent.clientHeight) * 100);
        else grow(((clientX - x - width / 2) / parent.clientWidth) * 100);
      }}
    />
  );
}
