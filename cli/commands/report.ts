// `dxstep report FILE`: the bug report, as Markdown.

import { bugReport, exitCode } from '../../sdk/node.ts';
import type { Subcommand } from '../invocation.ts';
import { readSettings, settingsFlags } from '../settings.ts';

export default {
  summary: 'Print a bug report in Markdown, of a crash, an invalid result or a wrong value',
  flags: {
    'offload-test': "Print only a miscompile's offload test",
    ...settingsFlags,
  },
  compilers: 'none',
  async run(invocation): Promise<number> {
    const { engine, request, json, flags } = invocation;
    const { inputs, waveSize, budget } = await readSettings(invocation);
    const report = await bugReport(await engine.compile(request), { inputs, waveSize, budget });
    if (!flags.has('offload-test')) {
      process.stdout.write(json ? `${JSON.stringify(report, null, 2)}\n` : report.markdown);
      return exitCode.ok;
    }
    const { miscompile } = report;
    if (miscompile?.test) process.stdout.write(miscompile.test.content);
    else
      console.error(
        `dxstep: ${miscompile ? 'no offload test shows this miscompile' : 'no miscompile was found'}`,
      );
    return miscompile?.test ? exitCode.ok : exitCode.error;
  },
} satisfies Subcommand;
