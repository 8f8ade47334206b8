// The page's icons, as strokes on a grid of 16.

import type { VNode } from 'preact';

const paths = {
  left: 'M10 3.5 5.5 8l4.5 4.5',
  right: 'M6 3.5 10.5 8 6 12.5',
  first: 'M7.5 3.5 3 8l4.5 4.5M12.5 3.5 8 8l4.5 4.5',
  last: 'M8.5 3.5 13 8l-4.5 4.5M3.5 3.5 8 8l-4.5 4.5',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  close: 'M4 4l8 8M12 4l-8 8',
  add: 'M8 3v10M3 8h10',
  list: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  more: 'M3 8h.5M7.75 8h.5M12.5 8h.5',
  edit: 'M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3',
  off: 'M8 2v6M4.7 4.2a5.2 5.2 0 1 0 6.6 0',
  columns: 'M2 3h12v10H2zM8 3v10',
  fold: 'M2 8h12M5.5 2.5 8 5l2.5-2.5M5.5 13.5 8 11l2.5 2.5',
  expand: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5 9.5 6.5M2.5 13.5l4-4',
  theme: 'M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7z',
  present: 'M2 3h12v8H2zM8 11v2.5M5 13.5h6',
  help: 'M5.5 5.5A2.5 2.5 0 1 1 9.3 7.6C8.5 8.1 8 8.6 8 9.8M8 12.7v.1',
  download: 'M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
