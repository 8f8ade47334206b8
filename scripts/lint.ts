// Runs the formatters, the linters and the type checker over all the code.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, capture, runAloud, SetupError } from '../toolchain/process.ts';
import { clangTool } from './clang.ts';
import { layerFaults } from './layers.ts';
import { packageProgram, root } from './root.ts';
import { tidy } from './tidy.ts';

const options = { cwd: root };

async function listFiles(...patterns: string[]): Promise<string[]> {
  const listed = await capture(
    'git',
    ['ls-files', '-co', '--exclude-standard', ...patterns],
    options,
  );
  return listed.trim().split('\n');
}

const cppFiles = (): Promise<string[]> => listFiles('*.cpp', '*.h');

export async function checkLayers(): Promise<void> {
  const files = await listFiles('*.cpp', '*.h', '*.def', '*.ts', '*.tsx');
  const faults = layerFaults(
    new Map(files.map((file) => [file, readFileSync(join(root, file), 'utf8')])),
  );
  if (faults.length > 0) throw new SetupError(faults.join('\n'));
}

export async function format(): Promise<void> {
  await runAloud(await clangTool('clang-format'), ['-i', ...(await cppFiles())], options);
  await runAloud(packageProgram('prettier'), ['--write', '--log-level=warn', '.'], options);
}

export async function lint(): Promise<void> {
  const files = await cppFiles();
  announce('Layers');
  await checkLayers();
  announce('clang-format');
  await runAloud(await clangTool('clang-format'), ['--dry-run', '-Werror', ...files], options);
  announce('Prettier');
  await runAloud(packageProgram('prettier'), ['--check', '.'], options);
  announce('ESLint');
  await runAloud(packageProgram('eslint'), ['--max-warnings=0', '.'], options);
  announce('tsc');
  await runAloud(packageProgram('tsc'), ['--strict'], options);
  announce('clang-tidy (several minutes)');
  const sources = files.filter((file) => file.endsWith('.cpp'));
  await tidy(await clangTool('clang-tidy'), await clangTool('clang'), sources);
}
