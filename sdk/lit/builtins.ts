// The simplest uses of the commands that tests prepare and compare files with.

import { ScriptError, Unsupported } from './errors.ts';
import { toText } from './folder.ts';
import { readFile } from './native.ts';
import { complain, type Exit, type Process, type Tool } from './process.ts';
import { splitFile } from './split.ts';

/** Parts the arguments, and refuses an option that is not known. `-rf` is `-r` and `-f`. */
function parse(process: Process, ...known: string[]): { options: string[]; paths: string[] } {
  const isOption = (arg: string): boolean => /^-./.test(arg);
  const options = process.args
    .filter(isOption)
    .flatMap((arg) => (arg.startsWith('--') ? [arg] : [...arg.slice(1)].map((flag) => `-${flag}`)));
  const unknown = options.find((option) => !known.includes(option));
  if (unknown) throw new Unsupported(`the option '${unknown}' of ${process.name}`);
  return { options, paths: process.args.filter((arg) => !isOption(arg)) };
}

/** Undefined, after a complaint, if a file is missing. */
async function readAll(process: Process, paths: string[]): Promise<Uint8Array[] | undefined> {
  const contents: Uint8Array[] = [];
  for (const path of paths) {
    const bytes = path === '-' ? process.stdin : await readFile(process.session, path);
    if (!bytes) return void complain(process, `${path}: No such file or directory`);
    contents.push(bytes);
  }
  return contents;
}

async function cat(process: Process): Promise<Exit> {
  const { paths } = parse(process);
  const contents = await readAll(process, paths.length > 0 ? paths : ['-']);
  for (const bytes of contents ?? []) process.write('stdout', bytes);
  return contents ? 0 : 1;
}

function isFolder({ session: { files } }: Process, path: string): boolean {
  return !files.get(path) && files.list(path).length > 0;
}

async function diff(process: Process): Promise<Exit> {
  const { paths } = parse(process, '-u', '-q');
  if (paths.length !== 2) return complain(process, 'needs two files');
  if (paths.some((path) => isFolder(process, path))) throw new Unsupported('diff of folders');
  const [a, b] = (await readAll(process, paths)) ?? [];
  if (!a || !b) return 2;
  if (a.length === b.length && a.every((byte, index) => byte === b[index])) return 0;
  process.write('stdout', `Files ${paths.join(' and ')} differ\n`);
  return 1;
}

function rm(process: Process): Exit {
  const { options, paths } = parse(process, '-f', '-r', '-R');
  const { files } = process.session;
  for (const path of paths) {
    if (!files.get(path) && !options.some((option) => /r/i.test(option))) {
      if (files.list(path).length > 0) return complain(process, `${path}: Is a directory`);
      if (!options.includes('-f')) return complain(process, `${path}: No such file or directory`);
    }
    files.remove(path);
  }
  return 0;
}

function mkdir(process: Process): Exit {
  const { options, paths } = parse(process, '-p');
  const { files } = process.session;
  const taken = paths.find((path) =>
    options.includes('-p') ? files.get(path) : files.list(path).length > 0,
  );
  return taken === undefined ? 0 : complain(process, `${taken}: File exists`);
}

async function test(process: Process): Promise<Exit> {
  const { options, paths } = parse(process, '-f', '-s');
  const [path] = paths;
  if (path === undefined || options.length !== 1 || paths.length > 1)
    throw new Unsupported('this use of test');
  const bytes = await readFile(process.session, path);
  return bytes && (options[0] === '-f' || bytes.length > 0) ? 0 : 1;
}

function echo(process: Process): Exit {
  const [first] = process.args;
  if (first === '-e' || first === '-n') throw new Unsupported(`the option '${first}' of echo`);
  process.write('stdout', `${process.args.join(' ')}\n`);
  return 0;
}

function count(process: Process): Exit {
  const lines = process.stdin.filter((byte) => byte === 0x0a).length;
  const [wanted] = process.args;
  return lines === Number(wanted) ? 0 : complain(process, `${lines} lines, not ${wanted}`);
}

async function split(process: Process): Promise<Exit> {
  const { options, paths } = parse(process, '--leading-lines', '--no-leading-lines');
  const [path, folder] = paths;
  if (path === undefined || folder === undefined) {
    return complain(process, 'needs a file and a directory');
  }
  const [bytes] = (await readAll(process, [path])) ?? [];
  if (!bytes) return 1;
  try {
    const parts = splitFile(toText(bytes));
    if (parts.length === 0) return complain(process, `${path}: no part separator was found`);
    for (const { name, content, line } of parts) {
      const padding = options.includes('--leading-lines') ? '\n'.repeat(line - 1) : '';
      process.session.files.set(`${folder}/${name}`, padding + content);
    }
    return 0;
  } catch (error) {
    if (error instanceof ScriptError) return complain(process, `${path}: ${error.message}`);
    throw error;
  }
}

export const builtins: Record<string, Tool> = {
  cat,
  count,
  diff,
  echo,
  false: () => 1,
  mkdir,
  rm,
  'split-file': split,
  test,
  true: () => 0,
};
