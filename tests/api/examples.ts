// The files of examples/, for the tests that run them.

import { readFileSync } from 'node:fs';
import index from '../../examples/index.json';
import type { Run } from '../../sdk/core/run.ts';
import { engine } from './support.ts';

export const examplesFolder = new URL('../../examples/', import.meta.url);

export const examples = index.map((example) => ({
  ...example,
  content: readFileSync(new URL(example.file, examplesFolder), 'utf8'),
}));

/** For the sweeps that compile each example many times. The stages and the pictures have tests of their own. */
export const coreExamples = examples.filter(
  ({ file }) => !/^(branch|geometry|tessellation|mesh|ray-.*|globe|julia|sunset)\.hlsl$/.test(file),
);

/** Speed is the benchmarks' business: a busy machine must not fail a test. */
export const timeLimit = 600;

const runs = new Map<string, Promise<Run>>();

/** Compiles an example with its own options, once. */
export function runExample(file: string): Promise<Run> {
  const { content, args } = examples.find((example) => example.file === file)!;
  if (!runs.has(file))
    runs.set(file, engine.compile({ files: [{ name: file, content }], args, timeLimit }));
  return runs.get(file)!;
}

/** The lines of a step's text that contain `text`. */
export function linesAt(run: Run, step: string, text: string): string[] {
  return run
    .ir(run.indexOf(step)!)
    .split('\n')
    .filter((line) => line.includes(text))
    .map((line) => line.trim());
}
