// `dxstep link-check FILE -E VS -E PS`: do these entry points fit each other and their root signature?

import { exitCode, linkCheck, pipelineStages, type Linkage } from '../../sdk/node.ts';
import type { Subcommand } from '../invocation.ts';
import { printable } from '../text.ts';

/** The compiler takes the last `-E`, and this command takes them all. */
function entriesIn(args: string[]): string[] {
  return args.flatMap((word, index) => {
    const [, name] = /^[-/]E(\w*)$/.exec(word) ?? [];
    return name === '' ? (args[index + 1] ?? []) : (name ?? []);
  });
}

function format(linkage: Linkage): string[] {
  const { ok, stages, problems, registers, rootSignatureOf, suggestedRootSignature } = linkage;
  const count = `${problems.length} ${problems.length === 1 ? 'mismatch' : 'mismatches'}`;
  // The stages of ray tracing have no order.
  const isOrdered = stages.every(({ stage }) => pipelineStages.flat().includes(stage));
  const chain = stages
    .map(({ entry, stage }) => `${entry} (${stage})`)
    .join(isOrdered ? ' -> ' : ', ');
  return [
    `${chain}: ${ok ? 'no mismatch' : count}`,
    ...problems.map(({ file, line, message }) => `${file}:${line}: ${message}`),
    ...registers.map(({ text }) => `note: implicit registers differ: ${text}`),
    ...(rootSignatureOf === null ? [] : [`The root signature is that of ${rootSignatureOf}.`]),
    ...(suggestedRootSignature
      ? [
          '',
          'There is no root signature. This one fits; put [RootSignature(ROOT_SIGNATURE)] before each entry point.',
          '',
          suggestedRootSignature.source.trimEnd(),
        ]
      : []),
  ];
}

const command: Subcommand = {
  summary: 'Check that the stages -E VS -E PS ... fit each other and their root signature',
  async run({ engine, request, json }): Promise<number> {
    const linkage = await linkCheck(engine, request, entriesIn(request.args ?? []));
    process.stdout.write(
      json ? `${JSON.stringify(linkage, null, 2)}\n` : printable(format(linkage)),
    );
    if (linkage.ok) return exitCode.ok;
    return Math.max(exitCode.error, ...linkage.stages.map(({ status }) => exitCode[status]));
  },
};

export default command;
