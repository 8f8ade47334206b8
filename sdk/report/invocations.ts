// The commands of LLVM's own tools that may do what a run, or one of its steps, did. None is certain to:
// a pass may depend on the analyses that earlier ones left. So callers try them in order.

import { passesLeftOut } from '../core/changes.ts';
import type { Run } from '../core/run.ts';
import type { Step } from '../core/trace.ts';
import { normalizePath } from '../../wasm-bindings/path.ts';
import { toText } from '../lit/folder.ts';

export interface TextFile {
  name: string;
  content: string;
}

export interface Invocation {
  tool: 'clang-dxc' | 'opt' | 'llc';
  /** Without the input. */
  args: string[];
  /** The first is the input. */
  files: TextFile[];
}

export interface Candidate extends Invocation {
  /** If the run succeeded, it must give the IR after this step. */
  gives?: number;
  /** A sentence in Markdown, if it repeats only a part of the run. */
  part?: string;
}

/** Takes the compiled file's folder off a path, where that folder is the user's own business. */
function rebase(run: Run, path: string): string {
  const folder = normalizePath(run.request.files[0]?.name ?? '').replace(/[^/]*$/, '');
  const name = normalizePath(path);
  const isPrivate = /^(\/|\.\.\/|\w:)/.test(folder);
  return (isPrivate && `${name}/`.startsWith(folder) ? name.slice(folder.length) : name) || '.';
}

/** The files that the run read. The first gets a name that no tool misreads, and is text even if it was bitcode. */
export function sourceFiles(run: Run): TextFile[] {
  const { language = 'ir' } = run.trace.options ?? {};
  const suffix = language === 'hlsl' ? '.hlsl' : '.ll';
  const read = [...run.request.files, ...run.includes].filter(
    ({ name }, index) => index === 0 || run.trace.files.includes(name),
  );
  return read.map(({ name: path, content }, index) => {
    const name = rebase(run, path);
    if (index > 0) return { name, content: toText(content) };
    const plain = name.replace(/\p{Cc}|^[-@]/gu, '_');
    return {
      name: plain.endsWith(suffix) ? plain : plain + suffix,
      content: ['hlsl', 'ir'].includes(language) ? toText(content) : run.ir(-1) || run.trace.output,
    };
  });
}

/** The run's DXC options, inferred ones included, for the files as `sourceFiles` names them. */
export function driverArgs(run: Run): string[] {
  return (run.trace.options?.args ?? []).map((arg, index, args) => {
    if (/^[-/]I$/.test(args[index - 1] ?? '')) return rebase(run, arg);
    return /^-I./.test(arg) ? `-I${rebase(run, arg.slice(2))}` : arg;
  });
}

export function irBefore(run: Run, index: number): TextFile[] {
  const pass = run.trace.steps[index]?.pass ?? 'end';
  return [{ name: `before-${pass.replace(/[^\w-]+/g, '-')}.ll`, content: run.ir(index - 1) }];
}

export function level(run: Run): string {
  return `-O${run.trace.options?.optimization ?? 2}`;
}

function clang(run: Run, ...output: string[]): Invocation {
  const args = [...driverArgs(run), '-fno-discard-value-names', '-Vd', ...output];
  return { tool: 'clang-dxc', args, files: sourceFiles(run) };
}

/** The first of the steps of this stage that lead up to `index`, with none of ours among them. */
export function startOfStage(steps: Step[], index: number): number {
  const stage = steps[index]?.stage;
  return 1 + steps.findLastIndex((s, i) => i < index && (s.stage !== stage || s.origin !== 'llvm'));
}

function usesOwnPipeline(run: Run): boolean {
  const changed = passesLeftOut(run).length > 0 || run.indexOf('dxstep-edit') !== undefined;
  return changed || ![null, undefined, 'backend'].includes(run.trace.options?.passes);
}

/** The whole run as one command, if its pipeline is that of Clang or llc. */
export function wholeRun(run: Run): Invocation | undefined {
  const { options, steps } = run.trace;
  if (!options || run.extended || ['log', 'container'].includes(options.language)) return undefined;
  const listing = run.listing !== undefined || steps.some((s) => s.pass === 'dxil-pretty-printer');
  const noBackend = steps.every((step) => step.stage === 'frontend');
  if (options.language === 'hlsl') {
    if (noBackend && options.passes !== null) return clang(run, '-fcgl');
    if (usesOwnPipeline(run) || options.passes !== null) return undefined;
    return listing ? clang(run) : clang(run, '-Fo', 'out.dxil');
  }
  if (usesOwnPipeline(run) && steps.length > 0) return undefined;
  const upgraded = steps[0]?.stage === 'upgrade';
  const files = upgraded ? [{ name: 'upgraded.ll', content: run.ir(0) }] : sourceFiles(run);
  const triple = options.triple === null ? [] : [`-mtriple=${options.triple}`];
  const output = listing ? ['-o', '-'] : ['-filetype=obj', '-o', 'out.dxil'];
  return { tool: 'llc', args: [...triple, level(run), ...output], files };
}

/** Commands that print the IR after a step, the most direct first. */
export function oneStep(run: Run, index: number): Invocation[] {
  const { steps, options } = run.trace;
  const step = steps[index];
  if (step?.origin !== 'llvm' || options?.language === 'log') return [];
  if (step.stage === 'frontend') return run.extended ? [] : [clang(run, '-fcgl')];

  const { pass } = step;
  const start = startOfStage(steps, index);
  const opt = (from: number, ...args: string[]): Invocation => ({
    tool: 'opt',
    args: ['-S', ...args],
    files: irBefore(run, from),
  });
  if (step.stage === 'optimizer') {
    const alone = opt(index, `-passes=${step.loop === undefined ? pass : `loop-mssa(${pass})`}`);
    if (!step.failed) return [alone];
    const listed = options?.passes?.replace(/,?backend.*/, '') ?? `default<${level(run).slice(1)}>`;
    return [alone, opt(start, `-passes=${listed}`)];
  }

  const llc = (from: number): Invocation => ({
    tool: 'llc',
    args: [level(run), `-start-before=${steps[from]?.pass}`, `-stop-after=${pass}`, '-o', '-'],
    files: irBefore(run, from),
  });
  const legacy = (from: number): Invocation =>
    opt(from, ...steps.slice(from, index + 1).map((each) => `-${each.pass}`));
  // Lowering erases what the passes after it need, and leaves it in an analysis.
  const lowering = steps.findIndex((each, at) => at >= start && each.pass === 'dxil-op-lower');
  return [
    pass.startsWith('dxil-') ? legacy(index) : opt(index, `-passes=${pass}`),
    llc(index),
    ...(lowering >= 0 && lowering < index ? [legacy(lowering)] : []),
    ...(start < index ? [llc(start), legacy(start)] : []),
  ];
}

export function wordsOf({ tool, args, files }: Invocation): string[] {
  return [tool, ...args, files[0]?.name ?? '-'];
}
