// `dxstep link`: prints a link to the page that holds the input, the files it includes, and the options.

import path from 'node:path';
import {
  digestOf,
  encodeLink,
  encodeStateFile,
  exitCode,
  lengthWarning,
  linkRequest,
  recordRun,
  sourceFile,
  unlessRefused,
  type Engine,
  type LinkState,
  type Run,
} from '../../sdk/node.ts';
import { UsageError, type Subcommand } from '../invocation.ts';
import { unknownStep } from '../step.ts';

/** The state with its paths relative to `root`. */
function rebase({ files, args }: LinkState, root: string): LinkState {
  const relative = (name: string): string =>
    path.relative(root, name).split(path.sep).join('/') || '.';
  return {
    files: files.map((file) => ({ ...file, name: relative(file.name) })),
    args: args.map((arg, index) => {
      if (/^[-/]I$/.test(args[index - 1] ?? '')) return relative(arg);
      const [, option, name] = /^([-/]I|--continue=)(.+)$/.exec(arg) ?? [];
      return option && name ? option + relative(name) : arg;
    }),
  };
}

/**
 * Keeps as little of the sender's folders in the link as it can. An include may climb out of a folder and
 * back in, so each root is tried, from the file's own folder up.
 */
async function portable(engine: Engine, state: LinkState, onDisk: Run): Promise<[LinkState, Run]> {
  const outcome = ({ trace }: Run): string =>
    JSON.stringify([trace.status, trace.steps.length, trace.diagnostics.map((d) => d.message)]);
  let root = path.resolve(state.files[0]?.name ?? '');
  while (root !== path.dirname(root)) {
    root = path.dirname(root);
    const moved = rebase(state, root);
    if (moved.files.some(({ name }) => name.startsWith('../'))) continue;
    const request = { ...linkRequest(moved), timeLimit: onDisk.request.timeLimit };
    const run = await unlessRefused(engine.compile(request));
    if (run && outcome(run) === outcome(onDisk)) return [moved, run];
  }
  return [state, onDisk];
}

export default {
  summary: 'print a link that opens the input, with its includes and options, in the page',
  flags: {
    'base=URL': 'where the page is hosted (default: http://localhost:4173/)',
    'step=ID': 'the step to open at, such as dxil-op-lower',
    plain: 'open the IR in its plain form',
    'pane=ID': 'the pane to open, such as registers',
    file: 'print a state file (save it as NAME.dxstep.json) instead of a link',
  },

  async run({ engine, request, flags, link: sent }): Promise<number> {
    const base = flags.get('base') ?? 'http://localhost:4173/';
    if (!/^https?:\/\/\S+$/i.test(base)) throw new UsageError('--base takes an http or https URL');

    const first = await engine.compile(request);
    const given = {
      files: [...request.files, ...first.includes].map(({ name, content }) =>
        sourceFile(name, content),
      ),
      args: request.args ?? [],
    };
    const [inputs, run] = request.disk ? await portable(engine, given, first) : [given, first];
    const step = flags.get('step');
    if (
      step !== undefined &&
      run.indexOf(step) === undefined &&
      !run.trace.steps.some(({ pass }) => pass === step)
    ) {
      throw unknownStep(run, step);
    }
    const state: LinkState = {
      ...inputs,
      step: step ?? sent?.step,
      plain: flags.has('plain') || sent?.plain,
      pane: flags.get('pane') ?? sent?.pane,
      resource: sent?.resource,
      extras: sent?.extras,
      llvm: run.trace.llvm,
      digest: digestOf(run),
      recording: recordRun(run, inputs),
    };

    if (flags.has('file')) {
      process.stdout.write(encodeStateFile(state));
      return exitCode.ok;
    }
    const link = await encodeLink(state, base);
    console.log(link);
    const warning = lengthWarning(link);
    if (warning) console.error(`${warning} --file prints a file that opens the same state.`);
    return exitCode.ok;
  },
} satisfies Subcommand;
