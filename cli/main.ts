// The `dxstep` command.

import { CommandError, createEngine, exitCode, LinkError, type Engine } from '../sdk/node.ts';
import { compileCommand } from './compile.ts';
import { helpText } from './help.ts';
import { readInput } from './input.ts';
import { UsageError, type Subcommand } from './invocation.ts';
import { spellOutput, subcommands } from './subcommands.ts';
import { tuneForShortProcess } from './tuning.ts';

/** Takes the options that the CLI reads itself out of `words`. */
function takeFlags(words: string[], command: Subcommand): [[string, string][], string[]] {
  const known = ['json', 'time-limit', ...Object.keys(command.flags ?? {})];
  const flags: [string, string][] = [];
  const rest = words.filter((word) => {
    const [, name, value = ''] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined || !known.some((flag) => flag.split('=')[0] === name)) return true;
    flags.push([name, value]);
    return false;
  });
  return [flags, rest];
}

function readTimeLimit(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!(Number(text) > 0)) throw new UsageError('--time-limit takes a number of seconds above 0');
  return Number(text);
}

async function main(engine: Engine, words: string[]): Promise<number> {
  if (words.includes('--version')) {
    console.log(`dxstep ${DXSTEP_VERSION} (LLVM ${(await engine.info()).llvm})`);
    return exitCode.ok;
  }
  const named = subcommands.get(words[0] ?? '');
  const command = named ?? compileCommand;
  const [given, rest] = takeFlags(named ? words.slice(1) : words, command);
  const flags = new Map(given);
  const parting = command.takesTwo ? rest.indexOf('--') : -1;
  const second = parting < 0 ? undefined : rest.splice(parting).slice(1);
  const timeLimit = readTimeLimit(flags.get('time-limit'));
  const { request, ...input } = await readInput(engine, rest, command);
  return command.run({
    engine,
    request: { ...request, timeLimit },
    json: flags.has('json'),
    flags,
    repeated: (name) => given.filter(([key]) => key === name).map(([, value]) => value),
    second,
    ...input,
  });
}

function statusOf(error: unknown): number {
  if (error instanceof UsageError) return exitCode.usage;
  if (error instanceof LinkError) return exitCode[error.status];
  if (error instanceof CommandError)
    return exitCode[error.status === 'error' ? 'usage' : error.status];
  return exitCode.crash;
}

declare const DXSTEP_VERSION: string;

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code === 'EPIPE') return;
  console.error(`dxstep: cannot write to standard output: ${error.message}`);
  process.exit(exitCode.usage);
});

// Without standard error, the exit status still tells the result.
process.stderr.on('error', () => undefined);

const words = spellOutput(process.argv.slice(2));
if (words.length === 0) {
  console.error(helpText());
  process.exitCode = exitCode.usage;
} else if (words.some((word) => ['--help', '-help', '-h'].includes(word))) {
  console.log(helpText());
} else {
  tuneForShortProcess();
  try {
    process.exitCode = await main(await createEngine(), words);
  } catch (error) {
    console.error(`dxstep: ${(error as Error).message}`);
    process.exitCode = statusOf(error);
  }
}
