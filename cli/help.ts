// The text of `--help`.

import { limits } from '../sdk/node.ts';
import { subcommands } from './subcommands.ts';

const options = {
  '-T -E -D -I -O0..3 -Od -HV ...': "DXC's options, with - or /, or in a @FILE",
  '-Fo PATH, -Fc PATH': 'write the container, or the listing',
  '-Fh -Frs -Fsh -Fe PATH': 'write a C header, the root signature, the hash, or the messages',
  '--stock': "never repeat a failed run with dxstep's extensions",
  '--repair': 'mend the known defects of a run that stock LLVM finishes',
  '--compiler=[NAME=]PATH':
    'run this clang-dxc, clang, llc, opt or dxc in place of the built-in LLVM',
  '--compiler-arg=ARG': 'give it this as it is; it may be repeated',
  '--no-upgrade': 'do not upgrade older IR',
  '--passes=a,b': 'run these passes instead; "backend" is the whole back end',
  '--skip=a,b': 'turn these passes off',
  '--continue=FILE --after=STEP': "go on with FILE's IR after the step with that id",
  '--run-line=N': "take options from the file's Nth RUN line",
  '--time-limit=SECONDS': `for each run; ${limits.seconds} by default`,
  '--step=ID': 'print the IR after that step or milestone, or after the `last`',
  '--plain': 'print it in the plain form',
  '--json': 'print the Trace',
  '--version': 'print the versions of dxstep and LLVM',
};

const row = (left: string, right: string): string => `  ${left.padEnd(32)}${right}`;

export function helpText(): string {
  return [
    'Usage: dxstep [SUBCOMMAND] FILE [OPTIONS]',
    '',
    "Steps HLSL or LLVM IR through LLVM's DirectX pipeline. FILE may also be bitcode, a container,",
    'a pass log, a link, or - for standard input.',
    '',
    'Options:',
    ...Object.entries(options).map(([name, text]) => row(name, text)),
    '',
    'Subcommands:',
    ...[...subcommands].flatMap(([name, { summary, flags = {} }]) => [
      row(name, summary),
      ...Object.entries(flags).map(([flag, text]) => row(`  --${flag}`, text)),
    ]),
    '',
    'Exit status: 0 success, 1 errors in the input or a failed check, 2 wrong usage, 3 crash or limit.',
  ].join('\n');
}
