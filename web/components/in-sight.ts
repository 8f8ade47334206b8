// Keeps the chosen item of a list or of a row of tabs in sight.

import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Not scrollIntoView, which would also scroll a page that embeds this one. */
function reveal(box: Element, item: Element): void {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
}

/** A ref for a box that scrolls. It goes to `selector` when `inputs` change, or its size or that of a child. */
export function useInSight(selector: string, inputs: unknown[]): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const box = ref.current;
    if (!box) return;
    const observer = new ResizeObserver(() => {
      const item = box.querySelector(selector);
      if (item) reveal(box, item);
    });
    for (const element of [box, ...box.children]) observer.observe(element);
    return (): void => observer.disconnect();
  }, inputs);
  return ref;
}
