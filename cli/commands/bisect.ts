// `dxstep bisect FILE --compiler=PATH`: whether a build has a fault, in the exit statuses of `git bisect run`.

import {
  describeDifference,
  describeDoubt,
  describeOutcome,
  execute,
  findMiscompile,
  invalidGoal,
  unlessRefused,
  type ExecuteOptions,
  type Run,
} from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { readSettings, settingsFlags } from '../settings.ts';
import { printable } from '../text.ts';

const statuses = { good: 0, bad: 1, skip: 125 };

/** A build that fails in another way cannot tell, and is skipped. */
type Answer = [keyof typeof statuses, why: string];

function judgeCrash(run: Run, text: string): Answer {
  const { status, failure } = run.trace;
  const told = `${failure?.pass}\n${failure?.message}\n${failure?.stack ?? ''}`;
  const isIt = status === 'crash' && told.includes(text);
  return [isIt ? 'bad' : status === 'ok' ? 'good' : 'skip', describeOutcome(run)];
}

function judgeRule(run: Run, rule: string): Answer {
  if (run.trace.validation.valid === null)
    return ['skip', `no DXIL was made (${describeOutcome(run)})`];
  return [invalidGoal(run.trace, rule || undefined) ? 'bad' : 'good', describeOutcome(run)];
}

async function judgeValues(run: Run, settings: ExecuteOptions): Promise<Answer> {
  if (run.trace.status !== 'ok') return ['skip', describeOutcome(run)];
  const execution = await unlessRefused(execute(run, run.trace.steps.length - 1, settings));
  if (execution?.status === 'ok' && execution.results.length > 0) {
    const wrong = execution.results.find(({ mismatch }) => mismatch);
    return wrong
      ? ['bad', `${wrong.name}: ${wrong.mismatch}`]
      : ['good', 'the results are as expected'];
  }
  const search = await unlessRefused(findMiscompile(run, settings));
  if (search?.culprit)
    return ['bad', `${search.culprit.pass} ${describeDifference(search.culprit)}`];
  const doubt =
    search && execution?.status === 'ok' ? describeDoubt(search) : 'the result cannot be run';
  return doubt ? ['skip', doubt] : ['good', 'no step changes a value'];
}

const command: Subcommand = {
  summary:
    'For git bisect run: exit 1 if the --compiler has the fault, 0 if not, 125 if it cannot tell',
  flags: {
    crash: 'It crashes, or with =TEXT with that in its pass, message or stack trace',
    invalid: 'Its result breaks a rule of DXIL, or with =RULE that one',
    miscompile: 'Its result computes a wrong value',
    ...settingsFlags,
    fixed: 'Swap 0 and 1, to find the commit that mended it',
  },
  // git would take wrong usage for a bad build. This stops it.
  failureStatus: 255,
  async run(invocation): Promise<number> {
    const { engine, request, flags, compilers, json } = invocation;
    const [fault, another] = ['crash', 'invalid', 'miscompile'].filter((name) => flags.has(name));
    if (!fault || another)
      throw new UsageError('bisect takes one of --crash, --invalid and --miscompile');
    if (!compilers[0]) throw new UsageError('bisect needs --compiler');
    const [value = '', settings] = [flags.get(fault), await readSettings(invocation)];
    const judge = async (): Promise<Answer> => {
      const run = await engine.compile(request, { lines: false });
      if (fault === 'miscompile') return judgeValues(run, settings);
      return fault === 'crash' ? judgeCrash(run, value) : judgeRule(run, value);
    };
    // A commit that does not build leaves no program.
    const [answer, why] = await compilers[0]
      .describe()
      .then(judge, (error: Error): Answer => ['skip', error.message]);
    process.stdout.write(
      json ? `${JSON.stringify({ answer, why }, null, 2)}\n` : printable([`${answer}: ${why}`]),
    );
    return answer !== 'skip' && flags.has('fixed') ? 1 - statuses[answer] : statuses[answer];
  },
};

export default command;
