// Runs a lit test as its RUN lines say. Unlike lit, it goes on after a line that fails.

import type { Engine } from '../core/run.ts';
import type { CompileRequest } from '../core/request.ts';
import { LimitExceeded, ScriptError, Unsupported } from './errors.ts';
import { engineFeatures, featurePatterns, holds } from './features.ts';
import { toText } from './folder.ts';
import { callTool } from './native.ts';
import type { Session, Tool } from './process.ts';
import type { LitResult, RunLineResult } from './result.ts';
import { parseScript, type Directive, type Script } from './script.ts';
import { createSession } from './session.ts';
import { Shell, toCall } from './shell.ts';
import { expandDirectives, pathSubstitution } from './substitute.ts';
import { parseCommandLine } from './syntax.ts';
import { compilers, standardTools } from './tools.ts';
import { judgeTest, type Judgement } from './verdict.ts';

export interface LitOptions {
  /** Judge only this RUN line, from 1. Earlier lines still make the files that it needs. */
  only?: number;
  /** More commands for RUN lines, by name without a `%`. */
  tools?: Record<string, Tool>;
  /** More features for REQUIRES, UNSUPPORTED and XFAIL. */
  features?: string[];
  signal?: AbortSignal;
}

const maxDirectives = 1000;

/** The names that hold: the features, and the test's `{{patterns}}` that match one. */
async function resolveFeatures(
  session: Session,
  script: Script,
  known: string[],
): Promise<Set<string>> {
  const conditions = script.directives.flatMap(({ text }) => text.match(/%if [^%]*/g) ?? []);
  const expressions = [script.xfail, script.requires, script.unsupported, conditions].flat();
  const features = new Set(known);
  for (const [name, regex] of new Map(expressions.flatMap(featurePatterns))) {
    const { exit } = await callTool(session, ['grep', '-Exq', '--', regex], known.join('\n')).catch(
      (error: unknown) => {
        throw error instanceof Unsupported ? new ScriptError(`malformed pattern '${name}'`) : error;
      },
    );
    if (exit === 0) features.add(name);
  }
  return features;
}

function exclusion(script: Script, features: Set<string>): string | undefined {
  const lacking = script.requires.filter((expression) => !holds(expression, features));
  if (lacking.length > 0) return `The test requires ${lacking.join(', ')}, which this build lacks.`;
  const present = script.unsupported.filter((expression) => holds(expression, features));
  if (present.length > 0) return `The test is marked unsupported with ${present.join(', ')}.`;
  return undefined;
}

function outcomeOf(error: unknown): Pick<RunLineResult, 'status' | 'reason' | 'otherTarget'> {
  if (error instanceof Unsupported) {
    return { status: 'unsupported', reason: error.message, otherTarget: error.otherTarget };
  }
  if (error instanceof LimitExceeded) return { status: 'limit', reason: error.message };
  if (error instanceof ScriptError) return { status: 'fail', reason: error.message };
  throw error;
}

async function runLines(
  session: Session,
  file: string,
  runs: Directive[],
  { only, tools: more }: LitOptions,
): Promise<{ lines: RunLineResult[]; compiled: boolean }> {
  const tools = new Map(Object.entries({ ...standardTools, ...more }));
  const substitute = pathSubstitution(file);
  const lines: RunLineResult[] = [];
  let compiled = false;

  for (const [index, { text, line, endLine }] of runs.slice(0, only).entries()) {
    const number = index + 1;
    const judged = only === undefined || number === only;
    if (!judged && !/%\/?t/.test(text)) continue;
    const shell = new Shell(session, tools, number);
    const run = async (): Promise<ReturnType<typeof outcomeOf>> => {
      const pipelines = parseCommandLine(text).map(({ after, commands }) => ({
        after,
        calls: commands.map((command) => toCall(command, substitute)),
      }));
      const reason = await shell.run(pipelines);
      const calls = pipelines.flatMap((pipeline) => pipeline.calls);
      compiled ||= calls.some(({ name }) => name in compilers);
      return reason === undefined ? { status: 'pass' } : { status: 'fail', reason };
    };
    const outcome = await run().catch(outcomeOf);
    const { output, findings } = shell;
    if (judged || outcome.status === 'limit') {
      lines.push({ number, line, endLine, command: text, ...outcome, output, ...findings });
    }
    if (outcome.status === 'limit') break;
  }
  return { lines, compiled };
}

async function runTest(
  engine: Engine,
  request: CompileRequest,
  options: LitOptions,
): Promise<Judgement & { lines?: RunLineResult[] }> {
  const session = createSession(engine, request, options.signal);
  const { name = '', content = '' } = request.files[0] ?? {};
  const script = parseScript(toText(content));
  if (script.directives.length > maxDirectives) {
    throw new LimitExceeded(`limit of ${maxDirectives} RUN and DEFINE lines exceeded`);
  }
  const known = [...engineFeatures, ...(options.features ?? [])];
  const features = await resolveFeatures(session, script, known);
  const runs = expandDirectives(script.directives, features);
  if (runs.length === 0) throw new ScriptError('there is no RUN line');
  if (options.only !== undefined && !runs[options.only - 1]) {
    throw new ScriptError(`there is no RUN line ${options.only}; the last is ${runs.length}`);
  }

  const xfail = script.xfail.map((each) => each === '*' || holds(each, features)).includes(true);
  const summary = exclusion(script, features);
  if (summary) return { verdict: 'unsupported', ok: true, summary };
  const { lines, compiled } = await runLines(session, name, runs, options);
  // XFAIL says nothing about any one of several lines.
  const whole = lines.length === runs.length;
  return { ...judgeTest(lines, { xfail: xfail && whole, compiled }), lines };
}

/**
 * Runs the first file of the request. Of its options only `--no-upgrade` matters, and its time limit is for
 * the whole test. It rejects only for a wrong time limit, or on aborting.
 */
export async function runLit(
  engine: Engine,
  request: CompileRequest,
  options: LitOptions = {},
): Promise<LitResult> {
  const judgement = await runTest(engine, request, options).catch((error: unknown): Judgement => {
    if (error instanceof LimitExceeded) {
      return { verdict: 'limit', ok: false, summary: `Stopped: ${error.message}.` };
    }
    if (!(error instanceof ScriptError)) throw error;
    return { verdict: 'unresolved', ok: false, summary: `Not a valid test: ${error.message}.` };
  });
  return { file: request.files[0]?.name ?? '', lines: [], ...judgement };
}
