// `dxstep structs FILE`: a C++ header for the file's buffers, or a check of the host's own structs.

import { readFile } from 'node:fs/promises';
import { checkStructs, cppHeader, decodeText, exitCode, type Run } from '../../sdk/node.ts';
import { formatProblems } from '../format.ts';
import { orUsageError } from '../input.ts';
import type { Subcommand } from '../invocation.ts';
import { printable } from '../text.ts';

async function check(run: Run, path: string, json: boolean): Promise<number> {
  const source = await decodeText(run.engine, await orUsageError(path, readFile(path)));
  const result = await checkStructs(run, source);
  const errors = result.errors.map(({ line, column, message }) => ({
    file: path,
    line,
    column,
    message,
  }));
  if (json) console.log(JSON.stringify({ ...result, errors }, null, 2));
  else {
    process.stdout.write(printable(result.comparisons.map(({ text }) => text)));
    const place = ({ line, column }: (typeof errors)[0]): string =>
      line ? `${path}:${line}:${column}` : path;
    process.stderr.write(
      printable(errors.map((error) => `${place(error)}: error: ${error.message}`)),
    );
  }
  return result.ok ? exitCode.ok : exitCode.error;
}

const command: Subcommand = {
  summary: 'Print a C++ header for the cbuffers and structured buffers',
  flags: { 'check=HEADER': "Compare that file's C++ structs with them instead" },
  async run({ engine, request, json, flags }): Promise<number> {
    const run = await engine.compile(request, { lines: false });
    const { trace } = run;
    process.stderr.write(formatProblems(trace));
    // The layouts are settled once there is IR, whatever fails later.
    const hasLayouts =
      trace.output !== '' && trace.status !== 'limit' && trace.tablesNote === undefined;
    if (!hasLayouts) {
      if (trace.tablesNote) process.stderr.write(printable([`dxstep: ${trace.tablesNote}`]));
      return exitCode[trace.status] || exitCode.error;
    }
    const path = flags.get('check');
    if (path !== undefined) return (await check(run, path, json)) || exitCode[trace.status];
    const header = await cppHeader(run);
    process.stdout.write(json ? `${JSON.stringify({ header }, null, 2)}\n` : header);
    return exitCode[trace.status];
  },
};

export default command;
