// Presentation mode: the keys of a clicker, and the tables that come up on a key.

import { batch, effect, signal } from '@preact/signals';
import { bookmark, page, parsed, turnTo } from '../lesson/state.ts';
import { presenting } from '../session/modes.ts';
import { moveByMilestone, opened, plain } from '../state/index.ts';
import { isTyping } from '../steps/moves.ts';
import { activity, chooseActivity } from './activity.ts';

/** The panes take the source's place. */
export const tablesUp = signal(false);

export const presentingKeys = [
  { key: '→, ←', label: 'When presenting, next and previous milestone or lesson page' },
  { key: 't', label: 'When presenting, show or hide the tables' },
];

export function toggleTables(): void {
  batch(() => {
    tablesUp.value = !tablesUp.value;
    if (activity.value === 'result') chooseActivity('steps');
  });
}

function advance(direction: 1 | -1): void {
  const open = page.value && bookmark.value;
  if (!open) {
    if (activity.value === 'result') chooseActivity('steps');
    else moveByMilestone(direction);
  } else if (parsed.value.lesson?.pages[open.page + direction]) {
    turnTo(open.text, open.page + direction);
  }
}

const directions: Record<string, 1 | -1> = {
  PageDown: 1,
  ArrowRight: 1,
  ArrowDown: 1,
  PageUp: -1,
  ArrowLeft: -1,
  ArrowUp: -1,
};

/** A clicker sends the page keys wherever the focus is. Up and down still scroll what has the focus. */
function isOurs({ key, target }: KeyboardEvent): boolean {
  if (key.startsWith('Page')) return true;
  const scrolls = target instanceof Element && target.closest('[data-editor], .pane, .menu');
  return !isTyping(target) && !(scrolls && ['ArrowUp', 'ArrowDown'].includes(key));
}

export function startPresenting(): void {
  const onKey = (event: KeyboardEvent): void => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (!presenting.value || ctrlKey || metaKey || altKey || shiftKey || !isOurs(event)) return;
    const direction = directions[key];
    if (direction) advance(direction);
    else if (key === 't') toggleTables();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('keydown', onKey, { capture: true });
  // A lesson says for itself which form it wants.
  effect(() => {
    if (presenting.value && opened.value && !bookmark.peek()) plain.value = true;
  });
}
