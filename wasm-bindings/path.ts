// The names of files.

/** One spelling for each file: no `.`, no repeated slash, and `..` only at the start. */
export function normalizePath(path: string): string {
  const names: string[] = [];
  for (const name of path.replaceAll('\\', '/').split('/')) {
    if (name === '..' && (names.at(-1) ?? '..') !== '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return (path.startsWith('/') ? '/' : '') + names.join('/');
}
