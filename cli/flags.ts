// The options that the command line reads itself. The engine reads all others.

import { LocalCompiler } from '../sdk/node.ts';
import { UsageError, type Subcommand } from './invocation.ts';

type Flag = [name: string, value: string];

/** Takes them out of `words`. The value of `--compiler` may also be the next word. */
export function takeFlags(words: string[], command: Subcommand): [Flag[], string[]] {
  const known = [
    'json',
    'time-limit',
    'compiler',
    'compiler-arg',
    ...Object.keys(command.flags ?? {}),
  ];
  const [left, flags, rest] = [[...words], [] as Flag[], [] as string[]];
  for (let word; (word = left.shift()) !== undefined;) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined || !known.some((flag) => flag.split('=')[0] === name)) rest.push(word);
    else flags.push([name, value ?? (name === 'compiler' ? left.shift() : '') ?? '']);
  }
  return [flags, rest];
}

export function valuesOf(flags: Flag[], name: string): string[] {
  return flags.filter(([key]) => key === name).map(([, value]) => value);
}

export function readTimeLimit(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (!(Number(text) > 0)) throw new UsageError('--time-limit takes a number of seconds above 0');
  return Number(text);
}

/** Each `--compiler=[NAME=]PATH`. */
export function readCompilers(flags: Flag[], { compilers: allowed }: Subcommand): LocalCompiler[] {
  const [given, args] = [valuesOf(flags, 'compiler'), valuesOf(flags, 'compiler-arg')];
  if (given.length > 0 && allowed === 'none')
    throw new UsageError('this subcommand takes no --compiler');
  if (given.length > 1 && allowed !== 'several')
    throw new UsageError('only compare and serve take more than one --compiler');
  if (given.length === 0 && args.length > 0)
    throw new UsageError('--compiler-arg needs --compiler');
  const names = new Set(['built-in']);
  return given.map((text) => {
    const [, name, path = ''] = /^(?:([^=/\\]+)=)?(.*)$/s.exec(text) ?? [];
    if (path === '') throw new UsageError('--compiler takes PATH or NAME=PATH');
    let compiler = new LocalCompiler(path, { name, args });
    // Builds in two folders have programs of one name.
    if (names.has(compiler.name)) compiler = new LocalCompiler(path, { name: name ?? path, args });
    if (names.has(compiler.name)) throw new UsageError(`two compilers are named ${compiler.name}`);
    names.add(compiler.name);
    return compiler;
  });
}
