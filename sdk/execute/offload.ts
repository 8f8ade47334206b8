// A test of LLVM's offload-test-suite: a shader, its inputs and RUN lines, in one file.

import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { CompileRequest, SourceFile } from '../core/request.ts';
import { ScriptError, Unsupported } from '../lit/errors.ts';
import { toText } from '../lit/folder.ts';
import { parseScript } from '../lit/script.ts';
import { splitFile } from '../lit/split.ts';
import { expandDirectives } from '../lit/substitute.ts';
import { parseCommandLine } from '../lit/syntax.ts';
import { inputsFile } from './execute.ts';
import type { PairedRequest } from './partner.ts';

/** What the `%if`s of RUN lines may ask about. */
export const offloadFeatures = ['DirectX', 'Clang'];

export function isOffloadTest(content: SourceFile['content']): boolean {
  const text = new TextDecoder().decode(bytesOf(content));
  return /^(\/\/|.)--- /m.test(text) && /^\W*RUN: *(not +)?%offloader\b/m.test(text);
}

/** The parts of a test, each with blank lines before it so that it keeps its line numbers. */
export function partsOf(text: string): { name: string; content: string }[] {
  return splitFile(text).map(({ name, content, line }) => ({
    name,
    content: '\n'.repeat(line - 1) + content,
  }));
}

/** The part that one of a command's words names, as in `%t/source.hlsl`. */
export function namedPart<Part extends { name: string }>(
  parts: Part[],
  words: string[],
): Part | undefined {
  return parts.find(({ name }) => words.some((word) => word.endsWith(`/${name}`)));
}

/** What to compile for a `%dxc_target` command of a test. The test's own options come first. */
export function shaderRequest(test: CompileRequest, words: string[]): CompileRequest {
  const [{ name, content } = { name: '', content: '' }, ...others] = test.files;
  const parts = partsOf(toText(content));
  const shader = namedPart(parts, words);
  if (!shader) throw new ScriptError("'%dxc_target' names no part of the file");
  const args = words.filter(
    (word, index) =>
      !word.endsWith(`/${shader.name}`) && !word.startsWith('-Fo') && words[index - 1] !== '-Fo',
  );
  return {
    ...test,
    files: [{ name, content: shader.content }, ...parts.filter((p) => p !== shader), ...others],
    args: [...args, ...(test.args ?? [])],
  };
}

function chooseShader(test: CompileRequest, calls: string[][]): PairedRequest {
  const asksFor = (stage: string, words: string[] = []): boolean =>
    words.some((word) => word.replace(/^[-/]T/, '').startsWith(`${stage}_6_`));
  const [vertex, pixel] = ['vs', 'ps'].map((stage) => calls.find((words) => asksFor(stage, words)));
  if (!vertex || !pixel || calls.length > 2) return shaderRequest(test, calls[0] ?? []);
  const [own, other] = asksFor('ps', test.args) ? [pixel, vertex] : [vertex, pixel];
  return { ...shaderRequest(test, own), partner: shaderRequest({ ...test, args: [] }, other) };
}

/** The first shader of a test, with its options, and with its inputs as `pipeline.yaml`. `-T ps_6_0` chooses a draw's second. */
export function offloadRequest(test: CompileRequest): PairedRequest {
  const text = toText(test.files[0]?.content ?? '');
  try {
    const commands = expandDirectives(parseScript(text).directives, new Set(offloadFeatures))
      .flatMap((directive) => parseCommandLine(directive.text))
      .flatMap((pipeline) => pipeline.commands.map(({ words }) => words));
    const callsOf = (tool: string): string[][] =>
      commands
        .filter((words) => words.includes(tool))
        .map((words) => words.slice(words.indexOf(tool) + 1));
    const request = chooseShader(test, callsOf('%dxc_target'));
    const inputs = namedPart(request.files.slice(1), callsOf('%offloader')[0] ?? []);
    if (!inputs) return request;
    const files = request.files.filter(({ name }, index) => index === 0 || name !== inputsFile);
    return { ...request, files: [...files, { name: inputsFile, content: inputs.content }] };
  } catch (error) {
    if (!(error instanceof ScriptError || error instanceof Unsupported)) throw error;
    throw new CommandError('error', `not a valid offload test: ${error.message}`);
  }
}
