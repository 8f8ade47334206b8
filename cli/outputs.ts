// Writes the files that options such as `-Fo` ask for, and never over an input or each other.

import { fstatSync, readlinkSync, realpathSync, statSync, type BigIntStats } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute } from 'node:path';
import { UsageError } from './invocation.ts';

const ignoresCase = process.platform === 'win32' || process.platform === 'darwin';

function attempt<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** A device such as /dev/null has none, since writing to it replaces nothing. */
function identityOf(found: BigIntStats): string | undefined {
  return found.isFile() ? `${found.dev}:${found.ino}` : undefined;
}

/** Equal for all the spellings of a file and all links to it, even if it does not exist yet. */
function identify(path: string, linksLeft = 40): string | undefined {
  const found = attempt(() => statSync(path, { bigint: true }));
  if (found) return identityOf(found);
  const target = attempt(() => readlinkSync(path));
  if (target !== undefined && linksLeft > 0) {
    return identify(isAbsolute(target) ? target : `${dirname(path)}/${target}`, linksLeft - 1);
  }
  const folder = attempt(() => realpathSync.native(dirname(path)));
  return folder && `${folder}/${ignoresCase ? basename(path).toLowerCase() : basename(path)}`;
}

/** Throws a UsageError. A path of `-` is standard input or output. */
export function checkOutputs(
  outputs: (readonly [option: string, path?: string, ...unknown[]])[],
  inputs: string[],
): void {
  const stream = (descriptor: number): string | undefined =>
    identityOf(fstatSync(descriptor, { bigint: true }));
  const taken = new Map([[stream(1), 'standard output']]);
  for (const path of inputs) {
    if (path === '-') taken.set(stream(0), 'standard input');
    else taken.set(identify(path), `the input ${path}`);
  }
  for (const [option, path] of outputs) {
    if (path === undefined || path === '-') continue;
    const identity = identify(path);
    const other = identity && taken.get(identity);
    if (other) throw new UsageError(`${option} ${path} would overwrite ${other}`);
    taken.set(identity, `the output of ${option}`);
  }
}

export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  if (path === '-') return void process.stdout.write(content);
  await writeFile(path, content).catch((error: Error) => {
    throw new UsageError(`cannot write ${path}: ${error.message}`);
  });
}
