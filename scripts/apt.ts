// Installs Debian's packages, where this process may.

import { announce, findProgram, run, SetupError } from '../toolchain/process.ts';

export async function installWithApt(packages: string[]): Promise<void> {
  if (!findProgram(['apt-get'])) throw new SetupError('there is no apt');
  if (process.getuid?.() !== 0) {
    throw new SetupError(`run \`sudo apt-get install ${packages.join(' ')}\` first`);
  }
  announce(`Installing ${packages.join(' and ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // A source that cannot be reached need not be the one that has the packages.
  await run('apt-get', ['update', '-qq'], { env }).catch(() => undefined);
  // A machine that has just started may still be installing something else.
  const options = ['-y', '-qq', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=600'];
  await run('apt-get', ['install', ...options, ...packages], { env });
}
