// What every npm script starts: installs the npm packages if need be, then runs a task of tasks.ts.
// It is plain JavaScript because it runs before anything is installed.

import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const words = process.argv.slice(2);

function run(program, args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['inherit', 2, 2] });
  if (error) console.error(`${program} could not be started: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

// To install a git URL globally, npm links its temporary clone into the global folder, unpacks the
// package through that link, and deletes the clone. A real folder in the link's place survives.
function unlinkTemporaryClone() {
  const installed = `${process.env.npm_config_global_prefix}/lib/node_modules/dxstep`;
  if (!root.includes('git-clone') || !existsSync(installed)) return;
  if (realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

// npm runs `prepare` on every install. Only one from elsewhere, as from a git URL, needs a build.
if (words[0] === 'prepare') {
  const calledFromInside = (resolve(process.env.INIT_CWD ?? root) + sep).startsWith(root);
  if (calledFromInside || ['pack', 'publish'].includes(process.env.npm_command)) process.exit(0);
  unlinkTemporaryClone();
  words[0] = 'build';
}

const lock = readFileSync(`${root}package-lock.json`, 'utf8');
const stamp = `${root}node_modules/.dxstep-lock.json`;
if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  console.error('\n== Installing the npm packages');
  run('npm', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--global=false',
    '--dry-run=false',
    '--no-audit',
    '--no-fund',
  ]);
  writeFileSync(stamp, lock);
}

const { tsImport } = await import('tsx/esm/api');
const { runTask } = await tsImport('./tasks.ts', import.meta.url);
process.exitCode = await runTask(words);
