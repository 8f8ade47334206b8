// Makes a page's type smaller where it would be cut off. Nobody can scroll from the back of a room.

import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { presentingSize } from '../session/modes.ts';

const scales = [1, 0.93, 0.86, 0.8, 0.74, 0.68];

export function useFittedText(ref: RefObject<HTMLElement | null>, inputs: unknown[]): void {
  const size = presentingSize.value;
  useLayoutEffect(() => {
    const box = ref.current;
    for (const scale of size ? scales : [1]) {
      box?.style.setProperty('--scale', String(scale));
      if (!box || box.scrollHeight <= box.clientHeight) break;
    }
  }, [size, ...inputs]);
}
