// Records what an engine answers, so that a page can show one run before it has the engine.

import { fromBase64Url, toBase64Url } from '../link/base64.ts';
import { hashText } from '../link/digest.ts';
import type { CallOptions, Result, Runner } from '../../wasm-bindings/runner.ts';
import type { Engine } from '../core/run.ts';
import { RunnerEngine } from './engine.ts';
import type { Files } from '../../wasm-bindings/protocol.ts';

interface Answer {
  events: unknown[];
  value: unknown;
  files: [name: string, base64: string][];
}

/** JSON. The keys are digests of the questions. */
export type Transcript = Record<string, Answer>;

function keyOf(command: string, request: object, files: Files = {}): string {
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    hashText(typeof content === 'string' ? content : toBase64Url(content)),
  ]);
  return hashText(JSON.stringify([command, request, texts]));
}

function engineOf(attempt: Runner['attempt']): Engine {
  const runner: Runner = { attempt, fork: () => runner, close: () => undefined };
  return new RunnerEngine(runner);
}

/** An engine that adds each of `real`'s answers to `transcript`. */
export function recordingEngine(real: Engine, transcript: Transcript): Engine {
  return engineOf(
    async <Value, Event>(command: string, request: object, options: CallOptions<Event> = {}) => {
      const events: Event[] = [];
      const onEvent = (event: Event): void => {
        events.push(structuredClone(event));
        options.onEvent?.(event);
      };
      const result = await real.attempt<Value, Event>(command, request, { ...options, onEvent });
      if (result.status === 'ok') {
        transcript[keyOf(command, request, options.files)] = {
          events,
          value: structuredClone(result.value),
          files: [...result.files].map(([name, bytes]) => [name, toBase64Url(bytes)]),
        };
      }
      return result;
    },
  );
}

/** An engine that answers from `transcript`, and waits for the real one to answer the rest. */
export function replayingEngine(transcript: Transcript, real: () => Promise<Engine>): Engine {
  return engineOf(
    async <Value, Event>(
      command: string,
      request: object,
      options: CallOptions<Event> = {},
    ): Promise<Result<Value>> => {
      options.signal?.throwIfAborted();
      const answer = structuredClone(transcript[keyOf(command, request, options.files)]);
      if (!answer) return (await real()).attempt(command, request, options);
      for (const event of answer.events) options.onEvent?.(event as Event);
      const files = new Map(answer.files.map(([name, text]) => [name, fromBase64Url(text)]));
      return { status: 'ok', value: answer.value as Value, files };
    },
  );
}
