// The run that the current one is compared with. Its files and options, and another compiler's run, are kept in `extras`, and so in links.

import { computed } from '@preact/signals';
import { linkRequest, stateFromJson, stateToJson, type CompileRequest } from '../../sdk/browser.ts';
import { engine, extras, query, setExtra } from '../state/index.ts';

const stored = computed(() => extras.value.compare);

export const pinned = computed(() => stateFromJson(stored.value));

export function pin(request: CompileRequest | undefined): void {
  setExtra('compare', request && stateToJson({ args: [], ...request }));
}

export const pinnedRun = query((signal) => {
  const state = pinned.value;
  return state && engine.value?.compile(linkRequest(state), { signal });
});
