// What is wrong with the compilation of one shader.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { firstIROf } from '../../sdk/execute/look.ts';
import { CommandError, describeDifference, execute, findMiscompile } from '../../sdk/node.ts';
import type { CompileRequest, Engine, Execution, Run } from '../../sdk/node.ts';

export interface Finding {
  /** The same for findings that are likely to have one cause. */
  kind: string;
  detail: string;
}

/** A message without its names and numbers tells one cause from another. */
function finding(what: string, message: string): Finding {
  const gist = message.split('\n')[0]!.replace(/'[^']*'|\d+/g, '_');
  return { kind: `${what}: ${gist.slice(0, 140)}`, detail: message };
}

/** The last step's results, or why there are none that could be compared. */
async function resultsOf(run: Run): Promise<Execution | string> {
  try {
    const execution = await execute(run, run.trace.steps.length - 1, { budget: 1e6 });
    return execution.status === 'ok' ? execution : execution.message;
  } catch (error) {
    if (error instanceof CommandError) return error.message;
    throw error;
  }
}

/** The first value that both runs define, and in which they differ. */
function difference(ours: Execution, theirs: Execution): string | undefined {
  for (const buffer of ours.buffers) {
    const other = theirs.buffers.find(({ name }) => name === buffer.name);
    const open = [...buffer.undefined, ...(other?.undefined ?? [])];
    const at = buffer.values.findIndex(
      (value, i) => value !== other?.values[i] && !open.includes(i),
    );
    if (other && at >= 0)
      return `${buffer.name}[${at}] is ${buffer.values[at]}, and ${other.values[at]} with DXC`;
  }
  return undefined;
}

/** Undefined if DXC refuses the shader. */
function containerOf(
  dxc: string,
  { files: [source], args = [] }: CompileRequest,
): Uint8Array | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'dxstep-hunt-'));
  try {
    writeFileSync(join(folder, 'a.hlsl'), source?.content ?? '');
    const own = args.filter((arg) => !arg.startsWith('--'));
    const { status, error } = spawnSync(
      dxc,
      [...own, join(folder, 'a.hlsl'), '-Fo', join(folder, 'a.dxil')],
      { stdio: 'ignore' },
    );
    if (error) throw error;
    return status === 0 ? readFileSync(join(folder, 'a.dxil')) : undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function compareWith(
  engine: Engine,
  dxc: string,
  request: CompileRequest,
  ours: Execution,
): Promise<Finding | undefined> {
  const content = containerOf(dxc, request);
  // DXC's validator refuses some of DXC's own results, which leaves nothing to compare.
  if (!content) return undefined;
  const files = [{ name: 'a.dxil', content }, ...request.files.slice(1)];
  const theirs = await resultsOf(await engine.compile({ files }, { quiet: true }));
  if (typeof theirs === 'string') return finding("DXC's container does not run", theirs);
  const detail = difference(ours, theirs);
  return detail === undefined ? undefined : { kind: 'differs from DXC', detail };
}

async function findFault(run: Run, dxc?: string): Promise<Finding | undefined> {
  const { engine, request, trace } = run;
  if (trace.status !== 'ok') {
    const { pass = 'clang', message = '' } =
      trace.failure ?? trace.diagnostics.find(({ severity }) => severity === 'error') ?? {};
    return finding(`${trace.status} in ${pass}`, message);
  }
  // Printing every step costs far more than compiling twice, so that waits for a difference.
  const first = await resultsOf(await firstIROf(run));
  const last = await resultsOf(run);
  if (typeof first === 'string') return finding('the first IR does not run', first);
  const isOpen = ({ buffers }: Execution): boolean =>
    buffers.some((buffer) => buffer.undefined.length > 0);
  if (isOpen(first)) return { kind: 'the first IR leaves a value undefined', detail: '' };
  if (typeof last !== 'string' && (isOpen(last) || difference(first, last))) {
    const stepped = await engine.compile(request, { lines: false });
    const { culprit, differences } = await findMiscompile(stepped);
    const found = culprit ?? differences[0];
    if (found)
      return { kind: `${found.cause} in ${found.pass}`, detail: describeDifference(found) };
  }
  const [error] = trace.validation.errors;
  if (error) return finding(error.rule, error.message);
  if (typeof last === 'string') return finding('the last IR does not run', last);

  if (!dxc) return undefined;
  // DXC's optimizer has faults of its own.
  const unoptimized = { ...request, args: [...(request.args ?? []), '-Od'] };
  const found = await compareWith(engine, dxc, request, last);
  return found && (await compareWith(engine, dxc, unoptimized, last)) && found;
}

/** Whether the run says by itself that its result is not to be trusted, and why. */
export function isExplained({ trace: { defects, validation } }: Run): boolean {
  return defects.some(
    ({ effect, repaired }) => !repaired && (effect !== 'invalid' || !validation.valid),
  );
}

/** Compares the first IR with the last and, given the path of a `dxc`, with its container. */
export async function check(
  engine: Engine,
  request: CompileRequest,
  dxc?: string,
): Promise<{ run: Run; finding?: Finding }> {
  const run = await engine.compile(request, { quiet: true });
  return { run, finding: await findFault(run, dxc) };
}
