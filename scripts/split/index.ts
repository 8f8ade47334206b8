// Cuts the engine in two for the site: engine/first.wasm, which a plain compile needs, and engine/rest.wasm.

import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { capture, run } from '../../toolchain/process.ts';
import { getTools } from '../../toolchain/tools.ts';
import { packageProgram, root } from '../root.ts';
import { chooseFirst } from './choose.ts';

const whole = join(root, 'engine/dxstep.wasm');
const first = join(root, 'engine/first.wasm');
const rest = join(root, 'engine/rest.wasm');
const folder = join(root, 'build/split');

// Binaryen may use any feature that it is allowed, so these are just those that Emscripten has used.
const features = ['bulk-memory', 'mutable-globals', 'nontrapping-float-to-int', 'sign-ext'];

async function binaryen(program: string, args: string[]): Promise<string> {
  const env = await getTools();
  const home = (await capture('em-config', ['BINARYEN_ROOT'], { env })).trim();
  const allowed = features.map((name) => `--enable-${name}`);
  return capture(join(home, 'bin', program), [whole, ...allowed, ...args]);
}

/** A profile is a hash of 8 bytes, and then 4 for each function, which are zero if it never ran. */
async function takeProfile(): Promise<Uint32Array> {
  const instrumented = join(folder, 'instrumented.wasm');
  const path = join(folder, 'ran.profile');
  await binaryen('wasm-split', ['--instrument', '-o', instrumented]);
  await run(packageProgram('tsx'), ['tests/profile/main.ts', instrumented, path], { cwd: root });
  return new Uint32Array(Uint8Array.from(await readFile(path)).buffer);
}

/** Binaryen numbers the functions that have no name, and leaves the imported ones out of that count. */
async function readCallees(count: number): Promise<number[][]> {
  const graph = await binaryen('wasm-opt', ['--print-call-graph', '--quiet']);
  const callees = Array.from({ length: count }, (): number[] => []);
  for (const [, from, to] of graph.matchAll(/^ *"(\d+)" -> "(\d+)"/gm))
    callees[Number(from)]!.push(Number(to));
  return callees;
}

/** The size of each function in the code section, which has the number 10. */
function readSizes(module: Uint8Array): number[] {
  let at = 8;
  const number = (): number => {
    const byte = module[at++]!;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const skip = (): number => {
    const size = number();
    at += size;
    return size;
  };
  while (number() !== 10) skip();
  number();
  return Array.from({ length: number() }, skip);
}

export async function splitEngine(): Promise<void> {
  await mkdir(folder, { recursive: true });
  const profile = await takeProfile();
  const marks = profile.subarray(2);
  // The imported functions come first.
  const symbols = await readFile(join(root, 'engine/dxstep.mjs.symbols'), 'utf8');
  const names = symbols.trimEnd().split('\n').slice(-marks.length);
  const callees = await readCallees(marks.length);
  const bytes = readSizes(await readFile(whole));
  marks.set(chooseFirst({ names, bytes, callees, ran: Array.from(marks, Boolean) }).map(Number));
  const path = join(folder, 'chosen.profile');
  await writeFile(path, profile);
  await binaryen('wasm-split', [
    `--profile=${path}`,
    '--no-placeholders',
    '-o1',
    first,
    '-o2',
    rest,
  ]);
}

/** Splitting takes minutes, and serves nobody whose engine is on their own machine. */
export async function keepEngineWhole(): Promise<void> {
  await copyFile(whole, first);
  await writeFile(rest, '\0asm\x01\0\0\0');
}
