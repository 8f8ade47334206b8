// `dxstep reduce FILE`: prints the smallest file found that fails as FILE does.

import { describeGoal, exitCode, reduce, ReduceError, type Reduction } from '../../sdk/node.ts';
import { testBy } from '../interesting.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { readSettings, settingsFlags } from '../settings.ts';

function showProgress({ lines, originalLines, tried, pass }: Reduction): void {
  process.stderr.write(`\r\x1b[K${originalLines} -> ${lines} lines, ${tried} tried (${pass})`);
}

function summary(result: Reduction, given: string[] = []): string {
  const {
    goal,
    file,
    lines,
    originalLines,
    tried,
    stopped,
    request: { files, args = [] },
  } = result;
  const ending = stopped ? ', stopped early' : '';
  const options = args.join(' ') === given.join(' ') ? '' : `Compile it with: ${args.join(' ')}\n`;
  const subject = file === files[0]?.name ? '' : `${file}: `;
  return `${subject}${originalLines} -> ${lines} lines (${tried} tried${ending}), keeping ${describeGoal(goal)}\n${options}`;
}

const command: Subcommand = {
  summary:
    'Shrink the input while it keeps its crash, error, broken rule or miscompile, and print the result',
  flags: {
    'keep=TEXT': 'Keep a line of the output instead',
    invalid: 'Keep the first rule of DXIL that is broken, or with =RULE that one',
    miscompile: 'Keep the pass that makes a value wrong',
    ...settingsFlags,
    'test=PROGRAM': 'Keep what makes PROGRAM exit with 0; it gets the path of each candidate',
    'test-arg=ARG': 'Give PROGRAM this before the path; it may be repeated',
    ir: 'For HLSL, reduce the IR that the failing pass was given',
    'stop-after=SECONDS': 'Print the best result by then, as Ctrl+C does',
  },
  async run(invocation): Promise<number> {
    const { engine, request, json, flags, repeated } = invocation;
    const { inputs, waveSize, budget } = await readSettings(invocation);
    const program = flags.get('test');
    const seconds = Number(flags.get('stop-after') ?? Infinity);
    if (!(seconds > 0)) throw new UsageError('--stop-after takes a number of seconds');

    const stop = new AbortController();
    const interrupt = (): void => stop.abort(new Error('stopped before the first run had ended'));
    const timer = setTimeout(interrupt, Math.min(seconds * 1000, 2 ** 31 - 1));
    process.once('SIGINT', interrupt);
    try {
      const result = await reduce(
        engine,
        { ...request, recording: undefined },
        {
          keep: flags.get('keep'),
          invalid: flags.has('invalid') && (flags.get('invalid') || true),
          miscompile: flags.has('miscompile'),
          test: program === undefined ? undefined : testBy(program, repeated('test-arg'), request),
          inputs,
          waveSize,
          budget,
          ir: flags.has('ir'),
          signal: stop.signal,
          onProgress: process.stderr.isTTY ? showProgress : undefined,
        },
      );
      if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
      const { request: reduced, ...fields } = result;
      if (json) console.log(JSON.stringify({ ...fields, args: reduced.args }, null, 2));
      else process.stdout.write(result.text);
      process.stderr.write(summary(result, request.args));
      return exitCode.ok;
    } catch (error) {
      throw error instanceof ReduceError ? new UsageError(error.message) : error;
    } finally {
      clearTimeout(timer);
      process.off('SIGINT', interrupt);
    }
  },
};

export default command;
