// `dxstep FILE`: one run, printed for a person or as JSON.

import { exitCode, explainRun, senderWarning } from '../sdk/node.ts';
import { formatProblems, formatTrace } from './format.ts';
import { UsageError, type Subcommand } from './invocation.ts';
import { checkOutputs, writeOutput } from './outputs.ts';
import { printStep } from './step.ts';
import { formatErrors, strictFlag, strictStatus } from './verdict.ts';

export const compileCommand: Subcommand = {
  summary: 'compile a file',
  flags: {
    'step=ID': 'print the IR after that step or milestone, or after the last',
    plain: 'print it in the plain form',
    ...strictFlag,
  },
  async run({ engine, request, json, flags, outputs, inputs, link }) {
    const step = flags.get('step') ?? (flags.has('plain') ? 'last' : undefined);
    if (step !== undefined && (json || Object.values(outputs).includes('-')))
      throw new UsageError('--step and --plain need standard output to themselves');
    const run = await engine.compile(request);
    const { trace } = run;

    const written = [
      ['-Fo', outputs.container, run.container],
      ['-Fc', outputs.listing, run.listing],
      ['-Fh', outputs.header, run.outputs.header],
      ['-Fsh', outputs.hash, run.outputs.hash],
      // The run warns if there is none.
      ['-Frs', run.outputs.rootSignature && outputs.rootSignature, run.outputs.rootSignature],
    ] as const;
    checkOutputs(
      [...written, ['-Fe', outputs.messages]],
      [...inputs, ...run.includes.map(({ name }) => name)],
    );
    const problems = formatProblems(trace) + formatErrors(trace);
    if (outputs.messages !== undefined) await writeOutput(outputs.messages, problems);
    for (const [option, path, content] of written) {
      if (path === undefined || trace.status !== 'ok') continue;
      if (content === undefined)
        throw new UsageError(`${option}: no pass of this run writes that output`);
      await writeOutput(path, content);
    }

    if (request.recording && !trace.compiler)
      console.error(
        `dxstep: the options differ from those of the recording of ${request.recording.compiler.name}, so this is the built-in LLVM's run`,
      );
    const warning = link && senderWarning(link, run);
    if (warning) console.error(`dxstep: ${warning}`);
    if (json) {
      const explained = trace.status === 'limit' ? {} : await explainRun(run);
      console.log(JSON.stringify({ ...trace, ...explained }, null, 2));
    } else {
      if (step !== undefined) await printStep(run, step, flags.has('plain'));
      else if (written.every(([, path]) => path !== '-')) process.stdout.write(formatTrace(trace));
      process.stderr.write(problems);
    }
    return flags.has('strict') ? strictStatus(trace) : exitCode[trace.status];
  },
};
