// The `dxstep` command.

import {
  CommandError,
  createEngine,
  exitCode,
  LinkError,
  withCompiler,
  type Engine,
} from '../sdk/node.ts';
import { compileCommand } from './compile.ts';
import { readCompilers, readTimeLimit, takeFlags, valuesOf } from './flags.ts';
import { helpText } from './help.ts';
import { readInput } from './input.ts';
import { UsageError } from './invocation.ts';
import { spellOutput, subcommands } from './subcommands.ts';
import { tuneForShortProcess } from './tuning.ts';

async function main(engine: Engine, words: string[]): Promise<number> {
  if (words.includes('--version')) {
    console.log(`dxstep ${DXSTEP_VERSION} (LLVM ${(await engine.info()).llvm})`);
    return exitCode.ok;
  }
  const named = subcommands.get(words[0] ?? '');
  const command = named ?? compileCommand;
  const own = words.slice(named ? 1 : 0);
  const parting = command.takesTwo ? own.indexOf('--') : -1;
  const [later, second] = takeFlags(parting < 0 ? [] : own.splice(parting).slice(1), command);
  const [earlier, rest] = takeFlags(own, command);
  const given = [...earlier, ...later];
  const flags = new Map(given);
  const timeLimit = readTimeLimit(flags.get('time-limit'));
  const compilers = readCompilers(earlier, command);
  const { request, ...input } = await readInput(engine, rest, command);
  if (command.compilers === 'none') delete request.recording;
  return command.run({
    engine: command.compilers === 'several' ? engine : withCompiler(engine, compilers[0]),
    compilers,
    request: { ...request, timeLimit },
    json: flags.has('json'),
    flags,
    repeated: (name) => valuesOf(given, name),
    second: parting < 0 ? undefined : { words: second, compilers: readCompilers(later, command) },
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
    process.exitCode = subcommands.get(words[0] ?? '')?.failureStatus ?? statusOf(error);
  }
}
