// From what the user asks for to a goal, and the way to tell whether a candidate meets it.

import { unlessFailed } from '../core/refusal.ts';
import { stockArguments, type CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { verdictOf, wrongDefect } from '../core/verdict.ts';
import type { RunSettings } from '../execute/execute.ts';
import { failureGoal, invalidGoal, meets, type Goal, type Judge, type TraceGoal } from './goal.ts';
import { miscompileGoal } from './wrong.ts';

/** The input cannot be reduced as asked. */
export class ReduceError extends Error {}

/** At most one of `keep`, `invalid`, `miscompile` and `test`. With none, the run's failure is kept. */
export interface AimOptions extends RunSettings {
  /** Keep this line of the output, or part of a line. */
  keep?: string;
  /** Keep the first rule of DXIL that the result breaks, or the one of this name. */
  invalid?: boolean | string;
  /** Keep the pass that makes a value wrong, or else the known defect that does. */
  miscompile?: boolean;
  /** Keep whatever this accepts. Candidates are then not compiled. */
  test?: (candidate: CompileRequest, signal?: AbortSignal) => Promise<boolean>;
}

export interface Aim {
  /** Of the input, with the options that the goal needs. It may be quiet. */
  run: Run;
  goal: Goal;
  accepts: (candidate: CompileRequest) => Promise<boolean>;
}

function lineGoal({ trace }: Run, keep: string): TraceGoal {
  const goal: TraceGoal = { kind: 'output', line: keep.trim() };
  if (goal.line === '') throw new ReduceError('The line to keep is empty.');
  if (trace.status !== 'ok')
    throw new ReduceError('The input does not compile, so it has no output to keep a line of.');
  if (!meets(goal, trace)) throw new ReduceError(`The output does not hold: ${goal.line}`);
  return goal;
}

function ruleGoal({ trace }: Run, rule: string | undefined): TraceGoal {
  const goal = invalidGoal(trace, rule);
  if (goal) return goal;
  const { valid, errors } = trace.validation;
  if (valid === null) throw new ReduceError('The run makes no DXIL, so it breaks no rule.');
  if (valid) throw new ReduceError('The result is valid.');
  const broken = [...new Set(errors.map((error) => error.rule))].join(', ');
  throw new ReduceError(`The result does not break ${rule}. It breaks ${broken}.`);
}

/** For a shader that cannot be run, or whose first IR is already wrong. */
function defectGoal({ trace }: Run): TraceGoal {
  const defect = wrongDefect(trace);
  if (defect) return { kind: 'defect', id: defect.id, pass: defect.pass };
  throw new ReduceError('No miscompile was found, so there is none to keep.');
}

function nothingToKeep({ trace }: Run): ReduceError {
  const hints = { invalid: 'the rule that it breaks', miscompiled: 'its miscompile', valid: '' };
  const hint = hints[verdictOf(trace) ?? 'valid'];
  return new ReduceError(
    `The input compiles, so choose ${hint && `${hint} or `}a line of its output to keep.`,
  );
}

export async function findAim(
  engine: Engine,
  request: CompileRequest,
  options: AimOptions,
): Promise<Aim> {
  const { keep, invalid, miscompile, test, inputs, waveSize, budget, signal } = options;
  if ([keep !== undefined, invalid, miscompile, test].filter(Boolean).length > 1)
    throw new ReduceError('Choose one thing to keep: a line, a rule, a miscompile or a test.');
  const run = await engine.compile(request, { quiet: !miscompile, lines: false, signal });
  const { status, failure, stock, options: used } = run.trace;
  if (used?.language === 'log' || used?.language === 'container')
    throw new ReduceError(`A ${used.language} cannot be reduced: give HLSL or IR.`);

  const aim = (goal: Goal, judge: Judge): Aim => ({
    run,
    goal,
    // Without its RUN line or entry point, a file may lack options that it needs.
    accepts: async (candidate) =>
      (await unlessFailed(engine.compile(candidate, { quiet: true, signal }).then(judge))) ?? false,
  });
  const inTrace = (goal: TraceGoal): Aim => aim(goal, ({ trace }) => meets(goal, trace));

  if (test) {
    if (!(await test(run.request, signal)))
      throw new ReduceError('The test does not accept the input itself.');
    return { run, goal: { kind: 'test' }, accepts: (candidate) => test(candidate, signal) };
  }
  if (keep !== undefined) return inTrace(lineGoal(run, keep));
  if (status === 'limit')
    throw new ReduceError(`A run that ends at a limit cannot be reduced: ${failure?.message}`);
  if (invalid) return inTrace(ruleGoal(run, invalid === true ? undefined : invalid));
  if (miscompile) {
    const found = await miscompileGoal(run, { inputs, waveSize, budget, signal });
    return found ? aim(found.goal, found.judge) : inTrace(defectGoal(run));
  }
  const goal = failureGoal(run.trace);
  if (goal) return inTrace(goal);
  if (!stock || !failureGoal(stock)) throw nothingToKeep(run);
  // dxstep's extensions got round a failure, and that is the one to report.
  return findAim(engine, { ...request, args: stockArguments(request.args) }, { signal });
}
