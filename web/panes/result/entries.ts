// Compiles the file's other entry points, on a worker of their own and only while the user is not typing.

import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import {
  compileEntry,
  entryPointsOf,
  isEntryOf,
  lacksSignatures,
  type CompiledEntry,
  type Engine,
  type EntryPoint,
  type Run,
} from '../../../sdk/browser.ts';
import { engine, messageOf, running } from '../../state/index.ts';

const pauseMs = 300;

/** A file of permutations may have hundreds. The others wait until they are asked for. */
export const entriesAtFirst = 12;

export interface Column {
  entry: EntryPoint;
  /** It is the entry point of the run on show. */
  isOwn: boolean;
  /** Undefined until it is first compiled. */
  compiled?: CompiledEntry;
  /** Why its options were refused. */
  refusal?: string;
  /** `compiled` is from before the last edit. */
  stale: boolean;
}

type Answer = Pick<Column, 'compiled' | 'refusal'> & { run: Run };

/** `wanted` names the entry points that are needed wherever they are in the file. */
export function useEntries(
  run: Run,
  all: boolean,
  wanted: (entries: EntryPoint[]) => string[],
): Column[] {
  const entries = useMemo(() => entryPointsOf(run), [run]);
  const [answers, setAnswers] = useState(new Map<string, Answer>());
  const helper = useRef<Engine>(undefined);
  useEffect(() => () => helper.current?.close(), []);

  const isOwn = (entry: EntryPoint): boolean => isEntryOf(run.trace, entry);
  const names = wanted(entries);
  const missing = entries.filter(
    (entry, index) =>
      (all || index < entriesAtFirst || names.includes(entry.name)) &&
      (!isOwn(entry) || lacksSignatures(run.trace)) &&
      answers.get(entry.name)?.run !== run,
  );
  const next = missing.find(({ name }) => names.includes(name)) ?? missing[0];
  const main = running.value || run.trace.status === 'limit' ? undefined : engine.value;
  useEffect(() => {
    if (!main || !next) return;
    const controller = new AbortController();
    const settle = (answer: Omit<Answer, 'run'>): void => {
      if (!controller.signal.aborted)
        setAnswers((last) => new Map(last).set(next.name, { ...answer, run }));
    };
    const hasBegun = [...answers.values()].some((answer) => answer.run === run);
    const timer = setTimeout(
      () =>
        void compileEntry(
          run,
          next,
          run.trace.compiler ? run.engine : (helper.current ??= main.fork()),
          controller.signal,
        ).then(
          (compiled) => settle({ compiled }),
          (error: unknown) => settle({ refusal: messageOf(error) }),
        ),
      hasBegun ? 0 : pauseMs,
    );
    return (): void => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [run, main, next]);

  return entries.map((entry) => {
    const answer = answers.get(entry.name);
    const own = isOwn(entry);
    if (own && answer?.run !== run)
      return { entry, isOwn: own, compiled: { entry, trace: run.trace }, stale: false };
    return {
      entry,
      isOwn: own,
      compiled: answer?.compiled,
      refusal: answer?.refusal,
      stale: answer?.run !== run,
    };
  });
}
