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
  // The grid keeps room for every card, so a card may be smaller than `size` says.
  const grow = (gap: HTMLElement, pixels: number): void => {
    const card = flat ? gap.nextElementSibling : gap.previousElementSibling;
    if (!card || !gap.parentElement || pixels === 0) return;
    const side = flat ? 'height' : 'width';
    const whole = gap.parentElement.getBoundingClientRect()[side];
    const wanted = ((card.getBoundingClientRect()[side] + pixels) / whole) * 100;
    size.value = Math.min(most, Math.max(least, wanted));
  };
  const keys: Record<string, number> = flat
    ? { ArrowUp: 24, ArrowDown: -24 }
    : { ArrowRight: 24, ArrowLeft: -24 };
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
      onKeyDown={({ key, currentTarget }) => grow(currentTarget, keys[key] ?? 0)}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        const { x, y, width, height } = currentTarget.getBoundingClientRect();
        grow(currentTarget, flat ? y + height / 2 - clientY : clientX - x - width / 2);
      }}
    />
  );
}
