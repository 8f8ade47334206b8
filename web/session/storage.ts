// JSON in the browser's storage, which may be full, or forbidden as it is in many iframes.

import { effect, signal, type Signal } from '@preact/signals';

const prefix = 'dxstep:';

export function isRecord(json: unknown): json is Record<string, unknown> {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

type Area = 'localStorage' | 'sessionStorage';

export function load(key: string, area: Area = 'localStorage'): unknown {
  try {
    return JSON.parse(window[area].getItem(prefix + key) ?? 'null');
  } catch {
    return null;
  }
}

/** `undefined` removes the key. Returns whether it worked. */
export function store(key: string, value: unknown, area: Area = 'localStorage'): boolean {
  try {
    if (value === undefined) window[area].removeItem(prefix + key);
    else window[area].setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/** A setting that outlives the visit. */
export function preference<Value>(key: string, initial: Value): Signal<Value> {
  const stored = load(key);
  const value = signal(typeof stored === typeof initial ? (stored as Value) : initial);
  effect(() => void store(key, value.value === initial ? undefined : value.value));
  return value;
}
