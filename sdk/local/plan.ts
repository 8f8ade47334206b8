// The files and the command lines with which each kind of compiler is given a request.

import { dirname, posix, resolve } from 'node:path';
import type { ResolvedOptions } from '../../schema/outside.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import { checkOptions, checkPipeline, confineIncludes, staysInside } from './guard.ts';
import type { Abilities } from './probe.ts';

/** Where the files lie. A compiler loads nothing from there by itself, and `../` stays within its folder. */
export const home = 'in/_/_/_/_/_/_/_/';
export const containerFile = 'out.dxil';
export const typesFile = 'hlsl_basic_types.h';

export interface Plan {
  /** The first is compiled. */
  files: SourceFile[];
  /** What the compiler is asked to do. */
  args: string[];
  /** With these too, it prints its first IR. */
  first?: string[];
  /** With these too, it runs its passes and dumps them. A whole module each time, if that is affordable. */
  dump?: (whole: boolean) => string[];
  /** What this compiler or this way of running it leaves out. */
  caveats: string[];
}

const each = (option: string, values: string[]): string[] =>
  values.flatMap((value) => [option, value]);
const dumps = (whole: boolean): string[] => [
  '-print-after-all',
  ...(whole ? ['-print-module-scope'] : []),
];

/** The compiled file keeps its name where it can, since the IR holds that. */
function placeFiles({ files: [main, ...rest] }: CompileRequest, isSource: boolean): SourceFile[] {
  const given = normalizePath(main?.name ?? '');
  const stem =
    [given, posix.basename(given)].find((one) => one !== '' && staysInside(one)) ?? 'input';
  // LLVM's tools tell the language by the suffix.
  const name =
    /\.(hlsl|ll|bc)$/.test(stem) && isSource === stem.endsWith('.hlsl')
      ? stem
      : stem + (isSource ? '.hlsl' : '.ll');
  const others = rest
    .map((file) => ({ ...file, name: normalizePath(file.name) }))
    .filter((file) => file.name !== name && file.name !== '' && staysInside(file.name));
  return [{ name, content: main?.content ?? '' }, ...others];
}

/** The user's own files find their includes where they lie. Any others find only each other. */
function confine(request: CompileRequest, args: string[]): Pick<Plan, 'files' | 'args'> {
  const files = placeFiles(request, true);
  if (!request.disk) {
    const checked = checkOptions(args);
    return { files: confineIncludes(files, checked.folders), args: checked.args };
  }
  const absolute = args.map((arg, index) => {
    if (args[index - 1] === '-I') return resolve(arg);
    return /^-I./.test(arg) ? `-I${resolve(arg.slice(2))}` : arg;
  });
  return { files, args: ['-I', dirname(resolve(request.files[0]?.name ?? '')), ...absolute] };
}

function planDXC(request: CompileRequest, { options, others }: ResolvedOptions): Plan {
  // These would add to the dumps, or write files that nobody gets.
  const passed = others.filter(([name = '']) => !/^-(print-|F|dumpbin|ftime|H$|Vi$)/.test(name));
  const { files, args } = confine(request, [...options.args, ...passed.flat()]);
  // Locations would be most of each diff, and those of a function's dump refer to nothing.
  const bare = '-fdisable-loc-tracking';
  return {
    files,
    args: args.filter((arg) => arg !== '-fcgl').map((arg) => (arg === '-O0' ? '-Od' : arg)),
    first: [bare, '-fcgl'],
    dump: args.includes('-fcgl')
      ? undefined
      : (): string[] => [bare, '-print-after-all', '-Fo', containerFile],
    caveats: [],
  };
}

const clangSpellings = new Map([
  ['-WX', '-Werror'],
  ['-no-warnings', '-Wno-everything'],
  ['-all-warnings', '-Wall'],
  ['-Qstrip_rootsignature', '-Qstrip-rootsignature'],
]);

function planClang(
  { hasBackend, hasHeaders, resources }: Abilities,
  request: CompileRequest,
  { options, others }: ResolvedOptions,
  located: boolean,
): Plan {
  const { files, args } = confine(request, options.args);
  const caveats = others.flatMap(([name = '']) =>
    clangSpellings.has(name) || name === '-nologo' ? [] : `option ${name} is not given to Clang`,
  );
  const reachesBackend = options.passes?.includes('backend') ?? true;
  if (!hasBackend && reachesBackend)
    caveats.push('this Clang has no DirectX back end, so the run ends after the optimizer');
  if (!hasHeaders)
    caveats.push(
      "this Clang has no hlsl.h: it is given the built-in one's types, but no intrinsics",
    );
  const lines = ['-debug-info-kind=line-tables-only', `-fdebug-prefix-map=${resources}=/clang`];
  const common = [
    '-fno-discard-value-names',
    '-fno-crash-diagnostics',
    ...(hasHeaders ? [] : ['-hlsl-no-stdinc', ...each('-Xclang', ['-include', typesFile])]),
    ...(located ? each('-Xclang', lines) : []),
  ];
  const output =
    hasBackend && reachesBackend ? ['-Vd', '-Fo', containerFile] : ['-Xclang', '-emit-llvm'];
  const runsPasses = options.passes !== '' && !args.includes('-fcgl');
  return {
    files,
    args: [
      '--driver-mode=dxc',
      ...args.filter((arg) => arg !== '-fcgl'),
      ...others.flatMap(([name = '']) => clangSpellings.get(name) ?? []),
    ],
    first: [...common, '-fcgl'],
    dump: runsPasses
      ? (whole): string[] => [...common, ...output, ...each('-mllvm', dumps(whole))]
      : undefined,
    caveats,
  };
}

function planIR(
  { kind, hasBackend }: Abilities,
  request: CompileRequest,
  { options }: ResolvedOptions,
): Plan {
  const { triple, passes, optimization, language } = options;
  if (!request.disk) checkPipeline(triple ?? '', passes);
  const level = `O${optimization ?? (language === 'hlsl' ? 3 : 2)}`;
  const plan = { files: placeFiles(request, language === 'hlsl').slice(0, 1), caveats: [] };
  if (kind === 'opt') {
    const list = passes || `default<${level}>`;
    return {
      ...plan,
      args: [`-mtriple=${triple}`],
      first: ['-S', '-passes=verify'],
      dump: (whole) => [`-passes=${list}`, '-disable-output', ...dumps(whole)],
    };
  }
  if (!hasBackend) throw new CommandError('error', `this ${kind} has no DirectX back end`);
  if (kind === 'llc') {
    // The dump before a pass gives the first IR, and names a pass that crashes.
    const output = ['-filetype=obj', '-o', containerFile, '-print-before-all'];
    return {
      ...plan,
      args: [`-mtriple=${triple}`, `-${level}`],
      dump: (whole) => [...output, ...dumps(whole)],
    };
  }
  const common = [
    '-fno-discard-value-names',
    '-fno-crash-diagnostics',
    '-Xclang',
    '-disable-llvm-passes',
  ];
  return {
    ...plan,
    args: ['--driver-mode=gcc', `--target=${triple}`, `-${level}`, '-x', 'ir'],
    first: [...common, '-S', '-emit-llvm', '-o', '-'],
    dump: (whole) => [...common, '-c', '-o', containerFile, ...each('-mllvm', dumps(whole))],
  };
}

/** Throws a CommandError for what this compiler cannot do, or may not be asked. */
export function planRun(
  compiler: Abilities,
  request: CompileRequest,
  resolved: ResolvedOptions,
  located: boolean,
): Plan {
  const { kind } = compiler;
  const [{ options, builtInOnly }, refuse] = [
    resolved,
    (why: string): CommandError => new CommandError('error', why),
  ];
  if (builtInOnly[0]) throw refuse(`${builtInOnly[0]} needs the built-in compiler`);
  const { passes, language, inferred } = options;
  const fits =
    kind === 'opt'
      ? !passes?.includes('backend')
      : /^(default<O\d>,?)?(backend)?$/.test(passes ?? '');
  if (!fits) {
    if (!inferred.some(({ option }) => option.startsWith('--passes')))
      throw refuse(`${kind} cannot run --passes=${passes}`);
    // The RUN line is for another tool.
    return planRun(
      compiler,
      request,
      { ...resolved, options: { ...options, passes: null } },
      located,
    );
  }
  if (language === 'hlsl' && kind === 'dxc') return planDXC(request, resolved);
  if (language === 'hlsl' && kind === 'clang')
    return planClang(compiler, request, resolved, located);
  if (kind === 'dxc') throw refuse('dxc compiles only HLSL');
  return planIR(compiler, request, resolved);
}
