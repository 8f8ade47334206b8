// How code looks, both in Monaco and in the markup that stands in for it.

import { computed } from '@preact/signals';
import { presentingSize } from '../session/modes.ts';

// Light, then dark. Monaco cannot take CSS variables, so these follow styles/theme.css.
export const tokenColors = {
  '': ['#1c2230', '#dfe4ec'],
  comment: ['#555e70', '#a3adbe'],
  keyword: ['#3447c2', '#a5b4ff'],
  type: ['#09635b', '#68d5c7'],
  function: ['#7331ae', '#d3a9fa'],
  variable: ['#1c2230', '#dfe4ec'],
  string: ['#126536', '#8fd9a8'],
  number: ['#963f09', '#f9ae7a'],
  meta: ['#98236a', '#f6a0d0'],
} as const;

export type Token = keyof typeof tokenColors;

export const fontOptions = computed(() => ({
  fontSize: presentingSize.value ?? 12,
  lineHeight: presentingSize.value ? 1.4 : 1.55,
}));
