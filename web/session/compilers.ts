// The compilers of `dxstep serve --compiler`. Without the token that it prints, the page asks no server anything.

import { computed, effect, signal } from '@preact/signals';
import {
  captureFromJson,
  CommandError,
  stateToJson,
  type CompileRequest,
  type Compiler,
} from '../../sdk/browser.ts';
import { opened } from '../state/index.ts';
import { embedded } from './modes.ts';
import { load, store } from './storage.ts';

const pollMs = 1000;

/** `stamp` changes when the program is built again. */
export const localCompilers = signal<{ name: string; stamp: string }[]>([]);

/** The name of the one that the user chose. It is no part of the workspace, so a link cannot choose one. */
export const chosenCompiler = signal<string | undefined>(undefined);

// In a frame, another site could trick the user into choosing one.
const mayAsk = !embedded && top === self && ['localhost', '127.0.0.1'].includes(location.hostname);

/** Takes it out of the address, from where it could be copied. Other tabs have it too, for links that are opened. */
function takeToken(): string | undefined {
  const address = new URL(location.href);
  const given = address.searchParams.get('token');
  if (given === null) return undefined;
  address.searchParams.delete('token');
  history.replaceState(history.state, '', address);
  if (mayAsk) store('token', given);
  return given;
}

const givenToken = takeToken();

function token(): string | undefined {
  const stored = load('token') ?? givenToken;
  return mayAsk && typeof stored === 'string' ? stored : undefined;
}

async function ask(path: string, body: object, signal?: AbortSignal): Promise<unknown> {
  const headers = { Authorization: `Bearer ${token()}`, 'Content-Type': 'application/json' };
  const response = await fetch(`/local/${path}`, {
    method: 'POST',
    headers,
    body: JSON.stringify(body),
    signal,
  }).catch(() => undefined);
  const json = (await response?.json().catch(() => undefined)) as { error?: string } | undefined;
  signal?.throwIfAborted();
  if (response?.ok && json) return json;
  throw new CommandError(
    'error',
    json?.error ?? 'dxstep serve does not answer. Is it still running?',
  );
}

async function refresh(): Promise<void> {
  const found = await ask('compilers', {}).catch(() => undefined);
  if (Array.isArray(found) && JSON.stringify(found) !== JSON.stringify(localCompilers.peek()))
    localCompilers.value = found as typeof localCompilers.value;
}

const chosenStamp = computed(
  () => localCompilers.value.find(({ name }) => name === chosenCompiler.value)?.stamp,
);

function textOf({ files, args = [] }: CompileRequest): string {
  return JSON.stringify(stateToJson({ files, args }));
}

/** A new one whenever the program is built again. */
export const localCompiler = computed<Compiler | undefined>(() => {
  const [compiler] = [chosenCompiler.value, chosenStamp.value];
  if (compiler === undefined) return undefined;
  return {
    async capture(_, { files, args = [] }, { signal, located }) {
      const body = { ...stateToJson({ files, args }), compiler, located };
      return captureFromJson(await ask('compile', body, signal));
    },
  };
});

/** Notes what the chosen compiler is given, so that the choice outlives a reload. */
export function noteGiven(request: CompileRequest): void {
  const name = chosenCompiler.peek();
  store('given', undefined, 'sessionStorage');
  if (name !== undefined) store('given', [name, textOf(request)], 'sessionStorage');
}

/** What a link, a draft or the history holds may be a stranger's, so it goes to the built-in LLVM until the user asks. */
export function chooseFor(request: CompileRequest): void {
  const [name, text] = [load('given', 'sessionStorage')].flat();
  chosenCompiler.value =
    token() && !request.recording && text === textOf(request) ? String(name) : undefined;
}

export function findCompilers(): void {
  if (!token()) return;
  void refresh();
  // A lesson may have come in a link, and its pages bring shaders of their own.
  effect(() => void (opened.value?.extras?.lesson && chooseFor(opened.value)));
  addEventListener('focus', () => void refresh());
  effect(() => {
    if (chosenCompiler.value === undefined) return;
    const timer = setInterval(() => document.hidden || void refresh(), pollMs);
    return () => clearInterval(timer);
  });
}
