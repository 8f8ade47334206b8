// What the API tests share.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { llvmDirectory } from '../../toolchain/cache.ts';
import { tuneForShortProcess } from '../../cli/tuning.ts';
import { createEngine, limits, type Run } from '../../sdk/node.ts';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** LLVM's own tests: `llvm/test/CodeGen/DirectX`, `clang/test/CodeGenHLSL` and so on lie below it. */
export const llvmTests = join(llvmDirectory(), 'tests');

// No test may depend on how busy the machine is.
limits.seconds = 600;
tuneForShortProcess();

export const engine = await createEngine();

export function compile(
  source: string | Uint8Array,
  args: string[] = [],
  name = 'input',
): Promise<Run> {
  return engine.compile({ files: [{ name, content: source }], args });
}
