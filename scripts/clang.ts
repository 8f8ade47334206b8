// Finds, or else installs, the tools of the Clang that checks the C++ and compiles it for this machine.

import { findProgram, requireProgram, SetupError } from '../toolchain/process.ts';
import { installWithApt } from './apt.ts';

// Other versions format differently.
const version = 22;

export async function clangTool(name: string): Promise<string> {
  const program = `${name}-${version}`;
  if (!findProgram([program])) {
    await installWithApt([program]).catch((error: Error) => {
      throw new SetupError(
        `${program} is not on the PATH, and could not be installed: ${error.message}`,
      );
    });
  }
  return requireProgram([program], 'for this task');
}
