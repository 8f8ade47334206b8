// How the page looks: its theme, presentation mode (`?present`) and embed mode (`?embed`).

import { computed, effect, signal } from '@preact/signals';
import { preference } from './storage.ts';

const parameters = new URLSearchParams(location.search);
const root = document.documentElement;

export const embedded = parameters.has('embed');
export const presenting = signal(parameters.has('present'));

const systemQuery = matchMedia('(prefers-color-scheme: dark)');
const systemDark = signal(systemQuery.matches);
systemQuery.addEventListener('change', () => (systemDark.value = systemQuery.matches));

const theme = preference('theme', 'system');

export const dark = computed(() =>
  theme.value === 'system' ? systemDark.value : theme.value === 'dark',
);

/** Going back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const other = dark.value ? 'light' : 'dark';
  theme.value = dark.value === systemDark.value ? other : 'system';
}

const windowSize = signal({ width: innerWidth, height: innerHeight });
addEventListener('resize', () => (windowSize.value = { width: innerWidth, height: innerHeight }));

/** The size of the type in pixels while presenting: 16 at 1280×720, and in proportion on other screens. */
export const presentingSize = computed(() => {
  const { width, height } = windowSize.value;
  return presenting.value ? Math.max(14, Math.floor(Math.min(width / 80, height / 45))) : undefined;
});

/** The window has room for one part of the page, as in styles/layout.css. */
export const narrow = computed(() => windowSize.value.width <= 900);

/** The part of the page that a narrow window shows. */
export const view = signal<'source' | 'passes' | 'result'>('result');

effect(() => {
  root.dataset.theme = dark.value ? 'dark' : 'light';
  root.toggleAttribute('data-presenting', presenting.value);
  root.style.fontSize = presentingSize.value ? `${presentingSize.value}px` : '';
});

/** The address has the mode, so that it outlives a reload, even after Back. */
function keepInAddress(): void {
  const query = new URLSearchParams(location.search);
  if (query.has('present') === presenting.value) return;
  if (presenting.value) query.set('present', '');
  else query.delete('present');
  const url = new URL(location.href);
  url.search = String(query).replace(/=(?=&|$)/g, '');
  history.replaceState(history.state, '', url);
}

effect(keepInAddress);
addEventListener('popstate', keepInAddress);
