// Runs the long stages of LLVM's build. Their output goes to a log, and one line says how far they are.

import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import { endOf, SetupError } from './process.ts';

export interface Stage {
  /** Without one, the stage shows nothing. */
  title?: string;
  /** How many times as long as this stage the rest of the build takes. */
  rest?: number;
  /** What each object file costs, in any unit. */
  costs?: Map<string, number>;
  log: string;
  env?: NodeJS.ProcessEnv;
}

const linesOfFailure = 40;

/** `share` is the part of the stage that is done. */
export function describeProgress(
  { title, rest = 0 }: Pick<Stage, 'title' | 'rest'>,
  share: number,
  seconds: number,
): string {
  const done = `${title}: ${Math.floor(share * 100)}%`;
  // The first few files say little about the others.
  if (share < 0.1) return done;
  const left = (seconds / share) * (1 + rest) - seconds;
  return `${done}, about ${Math.max(1, Math.round(left / 60))} min left in all`;
}

export async function runStage(program: string, args: string[], stage: Stage): Promise<void> {
  const env = { ...(stage.env ?? process.env), NINJA_STATUS: '[%f/%t] ' };
  const child = spawn(program, args, { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const { stderr } = process;
  const started = Date.now();
  const messages: string[] = [];
  const { costs = new Map<string, number>() } = stage;
  const wholeCost = [...costs.values()].reduce((sum, cost) => sum + cost, 0);
  let spent = 0;
  let shown = 0;
  const read = (line: string): void => {
    appendFileSync(stage.log, `${line}\n`);
    const [, done, total] = /^\[(\d+)\/(\d+)\] /.exec(line) ?? [];
    if (!done) return void messages.push(line);
    spent += costs.get(line.slice(line.lastIndexOf(' ') + 1)) ?? 0;
    // A build that is taken up again has only some of the files left.
    const isWhole = wholeCost > 0 && Number(total) >= costs.size;
    const share = isWhole ? spent / wholeCost : Number(done) / Number(total);
    // Only a terminal can write over a line.
    if (!stage.title || (!stderr.isTTY && Date.now() - shown < 60_000)) return;
    shown = Date.now();
    const text = describeProgress(stage, share, (shown - started) / 1000);
    stderr.write(stderr.isTTY ? `\r${text.slice(0, stderr.columns - 1)}\x1b[K` : `${text}\n`);
  };
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', read);

  const status = await endOf(child, program);
  if (shown && stderr.isTTY) stderr.write('\r\x1b[K');
  if (status === 0) return;
  const failure = `${basename(program)} failed. All its messages are in ${stage.log}.`;
  throw new SetupError([...messages.slice(-linesOfFailure), failure].join('\n'));
}
