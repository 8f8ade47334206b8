// A compiler on this machine: clang-dxc, clang, llc, opt or dxc.

import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { basename, delimiter, join, resolve } from 'node:path';
import type { ResolvedOptions } from '../../schema/outside.ts';
import { limits } from '../../wasm-bindings/limits.ts';
import { resolveRequest, type CaptureOptions, type Compiler } from '../core/compiler.ts';
import type { Capture, CapturedStep } from '../core/outside.ts';
import { stockArguments, type CompileRequest } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import type { Diagnostic } from '../core/trace.ts';
import { withCompiler } from '../engine/engine.ts';
import { runJob, type Result } from './job.ts';
import { home, planRun, typesFile } from './plan.ts';
import { probe, type Abilities } from './probe.ts';
import { inNewFolder } from './process.ts';

/** As a shell finds it. Links are kept, because LLVM's tools go by the name that they are called by. */
function findProgram(path: string): string {
  const folders = path === basename(path) ? (process.env.PATH ?? '').split(delimiter) : [];
  return resolve(
    folders.map((folder) => join(folder, path)).find((one) => existsSync(one)) ?? path,
  );
}

/** llc and opt read no HLSL, so the built-in compiler takes it as far as their passes. */
function leadUpTo(
  kind: string,
  engine: Engine,
  request: CompileRequest,
  { options }: ResolvedOptions,
  signal?: AbortSignal,
): Promise<Run> {
  const passes = kind === 'llc' ? `default<O${options.optimization ?? 3}>` : '';
  const args = [...stockArguments(request.args), `--passes=${passes}`];
  return withCompiler(engine, undefined).compile(
    { ...request, args, recording: undefined },
    { signal, lines: false },
  );
}

/** The steps of the built-in run, and then those that went on from its result. */
function continued(lead: Run, rest?: Result): Result {
  const { status, failure, diagnostics, output } = lead.trace;
  const steps = lead.trace.steps.map(
    ({ pass, stage, unit, loop, failed }, index): CapturedStep => ({
      pass,
      stage,
      unit,
      loop,
      failed,
      edits: lead.edits(index),
    }),
  );
  if (!rest) return { status, failure, diagnostics, input: [], steps };
  if (rest.input.length > 0) {
    const insert = rest.input.flatMap((edit) => edit.insert);
    const edits = [{ at: 0, remove: output.split('\n').length - 1, insert }];
    // The same IR, unless that compiler upgrades it or prints it otherwise.
    if (`${insert.join('\n')}\n` !== output)
      steps.push({ pass: '(reading the IR)', stage: 'optimizer', edits });
  }
  return {
    ...rest,
    diagnostics: [...diagnostics, ...rest.diagnostics],
    input: [],
    steps: [...steps, ...rest.steps],
  };
}

/** A request with `disk` is the user's own. Any other has its options checked and its includes confined. */
export class LocalCompiler implements Compiler {
  readonly path: string;
  readonly name: string;
  readonly #extra: string[];
  #probed: { stamp: string; abilities: Abilities } | undefined;

  /** `args` are given to it as they are, after those of each request. */
  constructor(path: string, { name = basename(path), args = [] as string[] } = {}) {
    [this.path, this.name, this.#extra] = [findProgram(path), name, args];
  }

  /** Changes when the program is built again, or a library in the folder `lib` beside its own. */
  async stamp(): Promise<string> {
    const real = await realpath(this.path).catch(() => this.path);
    const stampOf = (path: string): Promise<string> =>
      stat(path).then(
        ({ ctimeMs, size }) => `${ctimeMs}:${size}`,
        () => '',
      );
    return `${await stampOf(real)} ${await stampOf(join(real, '../../lib'))}`;
  }

  /** Rejects with a CommandError if it cannot be run, or is none of the five. */
  async describe(signal?: AbortSignal): Promise<Abilities> {
    const stamp = await this.stamp();
    if (this.#probed?.stamp !== stamp)
      this.#probed = { stamp, abilities: await probe(this.path, this.#extra, signal) };
    return this.#probed.abilities;
  }

  async capture(
    engine: Engine,
    request: CompileRequest,
    { signal, located = false }: CaptureOptions,
  ): Promise<Capture> {
    const abilities = await this.describe(signal);
    const { kind, version, hasHeaders } = abilities;
    const resolved = await resolveRequest(engine, request, signal);
    const plan = planRun(abilities, request, resolved, located);
    plan.args.push(...this.#extra);

    const { file } = resolved.options;
    const isSource = resolved.options.language === 'hlsl';
    const needsLead = isSource && (kind === 'llc' || kind === 'opt');
    const lead = needsLead ? await leadUpTo(kind, engine, request, resolved, signal) : undefined;
    if (lead) {
      plan.files = plan.files.map(({ name }) => ({ name, content: lead.trace.output }));
      plan.caveats.push(
        `${kind} reads no HLSL, so the steps before its own are the built-in compiler's`,
      );
    }
    const files = plan.files.map(({ name, content }) => ({ name: home + name, content }));
    if (!hasHeaders) files.push({ name: typesFile, content: await engine.call('basicTypes', {}) });
    const job = { engine, path: this.path, plan, file, isSource: isSource && !lead, signal };
    const seconds = request.timeLimit ?? limits.seconds;
    const run = (): Promise<Result> =>
      inNewFolder(files, (folder) => runJob({ ...job, folder, seconds }));
    const result = lead
      ? continued(lead, lead.trace.status === 'ok' ? await run() : undefined)
      : await run();

    const warn = (message: string): Diagnostic => ({
      severity: 'warning',
      message,
      file,
      line: null,
      column: null,
      notes: [],
    });
    return {
      compiler: { name: this.name, kind, version, args: plan.args },
      ...result,
      diagnostics: [...result.diagnostics, ...plan.caveats.map(warn)],
    };
  }
}
