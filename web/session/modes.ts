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

const narrowQuery = matchMedia('(width <= 900px)');
/** The window has room for one part of the page, as in styles/layout.css. */
export const narrow = signal(narrowQuery.matches);
narrowQuery.addEventListener('change', () => (narrow.value = narrowQuery.matches));

/** The part of the page that a narrow window shows. */
export const view = signal<'source' | 'passes' | 'result'>('result');

effect(() => {
  root.dataset.theme = dark.value ? 'dark' : 'light';
  root.toggleAttribute('data-presenting', presenting.value);
});
