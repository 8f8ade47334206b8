// Runs an offload test's RUN lines, with the interpreter in the place of a device.

import { CommandError } from '../../wasm-bindings/runner.ts';
import type { CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { LimitExceeded, Unsupported } from '../lit/errors.ts';
import { toText } from '../lit/folder.ts';
import { runLit, type LitResult, type Tool } from '../lit/index.ts';
import { complain } from '../lit/process.ts';
import { formatOutcome } from '../lit/stepper.ts';
import { execute, type RunSettings } from './execute.ts';
import { imgdiff, type GoldenImages } from './imgdiff.ts';
import { namedPart, offloadFeatures, partsOf, shaderRequest } from './offload.ts';
import { encodePng } from './png.ts';

export interface TestOptions extends Pick<RunSettings, 'waveSize' | 'budget' | 'signal'> {
  /** Chooses the step to run; by default the last. */
  step?: (run: Run) => number;
  /** Gives the run of a shader, for a caller that has it already. */
  compile?: (request: CompileRequest) => Promise<Run>;
  /** Without them, a test that has a golden image is unsupported. */
  golden?: GoldenImages;
}

export interface TestResult extends LitResult {
  /** The compiler or the interpreter crashed. */
  crashed: boolean;
}

const otherStages: Record<string, string> = {
  hs: 'hull',
  ds: 'domain',
  gs: 'geometry',
  ms: 'mesh',
  as: 'amplification',
};

class Device {
  crashed = false;
  /** By the path of the container. */
  readonly #runs = new Map<string, Run>();
  readonly #test: CompileRequest;
  readonly #text: string;
  readonly #options: TestOptions;

  constructor(test: CompileRequest, options: TestOptions) {
    this.#test = test;
    this.#text = toText(test.files[0]?.content ?? '');
    this.#options = options;
  }

  readonly compiler: Tool = async ({ args, session, write }) => {
    const { signal, compile } = this.#options;
    const request = shaderRequest(this.#test, args);
    const output = args[args.indexOf('-Fo') + 1] ?? '';
    const stage = otherStages[args[args.indexOf('-T') + 1]?.slice(0, 2) ?? ''];
    if (stage) throw new Unsupported(`${stage} shaders, which the interpreter does not run`);
    const run = await (compile?.(request) ?? session.engine.compile(request, { signal }));
    const { status, failure } = run.trace;
    // The steps before a failure can still be run.
    if (status === 'ok' || this.#options.step) this.#runs.set(output, run);
    if (run.container) session.files.set(output, run.container);
    if (status === 'limit') throw new LimitExceeded(failure?.message);
    if (status !== 'ok') write('stderr', formatOutcome(run.trace));
    this.crashed ||= status === 'crash';
    return { ok: 0, error: 1, crash: 'crash' as const }[status];
  };

  readonly offloader: Tool = async (process) => {
    const { args, write, findings, session } = process;
    const [run, other] = args.flatMap((path) => this.#runs.get(path) ?? []);
    const after = (option: string): string | undefined =>
      args.includes(option) ? args[args.indexOf(option) + 1] : undefined;
    const [shown, path] = [after('-r'), after('-o')];
    const inputs = namedPart(partsOf(this.#text), args)?.content;
    if (!run) return complain(process, 'error: there is no compiled shader');
    if (inputs === undefined) return complain(process, 'error: there is no such pipeline');
    const { step = ({ trace }): number => trace.steps.length - 1, ...settings } = this.#options;
    const { status, message, notes, results, pictures } = await execute(run, step(run), {
      ...settings,
      inputs,
      partner: other ? { run: other, step: step(other) } : '',
      pictures: shown !== undefined,
      maxValues: 0,
      // Only FileCheck has a use for every buffer in full.
      onOutput: this.#text.includes('FileCheck') ? write : undefined,
    });
    findings.notes.push(...new Set(notes.map((note) => note.message)));
    if (status === 'unsupported') throw new Unsupported(message);
    if (status !== 'ok') throw new CommandError(status, message);
    const failed = results.filter(({ mismatch }) => mismatch !== null);
    for (const { name, mismatch } of failed) write('stderr', `${name}: ${mismatch}\n`);
    if (failed.length > 0 || shown === undefined) return failed.length > 0 ? 1 : 0;
    const picture = pictures?.find(({ name }) => name === shown);
    if (!picture) return complain(process, `error: there is no texture named ${shown}`);
    if (path !== undefined) session.files.set(path, encodePng(picture));
    return 0;
  };

  /** Makes a refusal of the engine's into the tool's own. */
  guard(tool: Tool): Tool {
    return async (process) => {
      try {
        return await tool(process);
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        if (error.status === 'limit') throw new LimitExceeded(error.message);
        const exit = complain(process, `error: ${error.message}`);
        this.crashed ||= error.status === 'crash';
        return error.status === 'crash' ? 'crash' : exit;
      }
    };
  }
}

/** Runs the first file of the request. It rejects only as `runLit` does. */
export async function runOffloadTest(
  engine: Engine,
  test: CompileRequest,
  options: TestOptions = {},
): Promise<TestResult> {
  const device = new Device(test, options);
  // These directives are about real devices, so lit is not to see them.
  const files = test.files.slice(0, 1).map(({ name, content }) => ({
    name,
    content: toText(content).replace(/(XFAIL|UNSUPPORTED|REQUIRES):/g, '$1 '),
  }));
  const result = await runLit(
    engine,
    { ...test, files: [...files, ...test.files.slice(1)] },
    {
      tools: {
        dxc_target: device.guard(device.compiler),
        offloader: device.guard(device.offloader),
        imgdiff: device.guard(imgdiff(options.golden)),
      },
      features: offloadFeatures,
      signal: options.signal,
    },
  );
  return { ...result, crashed: device.crashed };
}
