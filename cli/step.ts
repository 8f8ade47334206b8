// `--step` and `--plain`: one step's IR on standard output.

import { hidesChange, milestonesOf, plainIR, type Run } from '../sdk/node.ts';
import { UsageError } from './invocation.ts';

/** The error for an id that the run does not have, with some that it does. */
export function unknownStep({ trace: { steps } }: Run, id: string): UsageError {
  const ofPass = steps.filter(({ pass, changed }) => pass === id && changed);
  const known = ofPass.length > 0 ? ofPass.slice(-5) : [...milestonesOf(steps), { id: 'last' }];
  const some = known.map((one) => one.id).join(', ');
  return new UsageError(`this run has no step named '${id}'; it has ${some} and others`);
}

export async function printStep(run: Run, id: string, plain: boolean): Promise<void> {
  const step = run.indexOf(id);
  if (step === undefined) {
    if (run.trace.status === 'ok') throw unknownStep(run, id);
    return console.error(`dxstep: the run ended before a step named '${id}'`);
  }
  if (!plain) return void process.stdout.write(run.ir(step));

  const { text, fallback } = await plainIR(run, step);
  if (fallback) console.error(`dxstep: this is the exact text, because ${fallback}`);
  const first = milestonesOf(run.trace.steps).find((one) => one.id === id)?.first ?? step;
  if (first >= 0 && (await hidesChange(run, [first - 1, step])))
    console.log('; This step changed only what the plain form leaves out.');
  process.stdout.write(text);
}
